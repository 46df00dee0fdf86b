package dev.lockstep.runtime.engine;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.turns.Orders;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an operator can do to an instance. */
@ApplicationScoped
public class Controls {
    /** Long enough for an ordinary turn to end. Past it, an order is left for the instance's next turn. */
    private static final Duration ORDER_WAIT = Duration.ofMillis(250);

    @Inject
    Engine engine;

    public Result cancel(Command command) {
        return order(command, Notice.Kind.CANCEL, Status.CANCELLED);
    }

    public Result suspend(Command command) {
        return order(command, Notice.Kind.SUSPEND, Status.SUSPENDED);
    }

    public Result terminate(Command command) {
        return order(command, Notice.Kind.TERMINATE, Status.TERMINATED);
    }

    public Result resume(Command command) {
        return change(command, orders -> orders.resume(command.actor(), command.reason()));
    }

    public Result retry(Command command, Map<String, @Nullable Object> set, boolean skip) {
        return change(command, orders -> orders.retry(set, skip, command.actor(), command.reason()));
    }

    public Result migrate(Command command, int version) {
        return change(command, orders -> orders.migrate(version, command.actor(), command.reason()));
    }

    private Result change(Command command, Consumer<Orders> change) {
        return engine.take(round -> {
            Turn turn = round.lock(command.instance());
            turn.requireRevision(command.ifRevision());
            change.accept(new Orders(turn));
            turn.run();
            return Outcome.of(Outcome.Kind.APPLIED, turn);
        });
    }

    private Result order(Command command, Notice.Kind kind, Status goal) {
        Notice notice = new Notice(kind, command.actor(), command.reason());
        // An order for one revision cannot be left for later, when the instance will be at another.
        boolean mayLeave = command.ifRevision() == null;
        try {
            return engine.take(round -> {
                Turn turn = mayLeave ? round.lock(command.instance(), ORDER_WAIT) : round.lock(command.instance());
                turn.requireRevision(command.ifRevision());
                return obey(turn, notice, goal);
            });
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.BUSY || !mayLeave) {
                throw refusal;
            }
            return engine.take(round -> {
                round.leave(command.instance(), notice);
                return new Outcome(Outcome.Kind.STORED, command.instance(), null);
            });
        }
    }

    private static Outcome obey(Turn turn, Notice notice, Status goal) {
        if (turn.instance().status() == goal) {
            return Outcome.of(Outcome.Kind.REPEATED, turn);
        }
        Orders orders = new Orders(turn);
        String objection = orders.objection(notice.kind());
        if (objection != null) {
            throw Refusal.conflict(objection);
        }
        orders.obey(notice);
        turn.run();
        return Outcome.of(Outcome.Kind.APPLIED, turn);
    }
}
