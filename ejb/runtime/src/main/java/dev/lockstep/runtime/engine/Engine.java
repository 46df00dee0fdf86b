package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Instances;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.node.Node;
import dev.lockstep.runtime.turns.Combinable;
import dev.lockstep.runtime.turns.Driver;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Transactions;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Starts instances and sends them messages.
 *
 * <p>Called in no transaction, a request is committed and its instance runs to its first wait or its end, or for about
 * a second. Called in a transaction, the request is only recorded in it, and the steps run after it commits; a
 * {@link Refusal} leaves that transaction usable. Inputs and bodies must be values (see {@code Values.of}).
 */
@ApplicationScoped
public class Engine {
    @Inject
    Driver driver;

    @Inject
    Rounds rounds;

    @Inject
    Transactions transactions;

    @Inject
    Starts starts;

    @Inject
    Deliveries deliveries;

    @Inject
    Instances instances;

    @Inject
    Node node;

    /** The result always has a view. */
    public Result start(Start start) {
        return take(round -> starts.start(round, start), starts.combinable(start));
    }

    public Result send(Delivery delivery) {
        return take(round -> deliveries.deliver(round, delivery), deliveries.combinable(delivery));
    }

    /** Takes any event. */
    public Result take(Function<Round, Outcome> event) {
        return take(event, null);
    }

    private Result take(Function<Round, Outcome> event, @Nullable Combinable<?> combinable) {
        if (!node.isStarted()) {
            throw Refusal.unavailable("the server is starting or stopping", false);
        }
        if (transactions.isActive()) {
            return result(rounds.inCurrent(Terms.of(Terms.Mode.RECORD), event));
        }
        return result(combinable == null ? driver.take(event) : driver.take(event, combinable));
    }

    public Result result(Outcome outcome) {
        Turn turn = outcome.turn();
        InstanceId id = outcome.instance();
        InstanceView view = null;
        if (id != null && outcome.kind() != Outcome.Kind.STORED) {
            view = turn != null ? turn.view() : instances.view(id);
        }
        return new Result(outcome.kind(), id, view);
    }
}
