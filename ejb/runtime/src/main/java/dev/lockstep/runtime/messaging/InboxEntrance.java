package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Sharing;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The starts and messages of {@code lockstep.inbox}. */
@ApplicationScoped
public class InboxEntrance implements Entrance {
    @Inject
    Starts starts;

    @Inject
    Deliveries deliveries;

    @Inject
    Definitions definitions;

    @Inject
    Sharing sharing;

    @Override
    public Outcome take(Round round, Incoming incoming) {
        String name = incoming.property("message");
        String workflow = incoming.property("workflow");
        String key = incoming.property("key");
        if (name != null) {
            var to = Delivery.address(incoming.property("instance"), workflow, key, incoming.property("correlation"));
            return deliveries.deliver(
                    round, new Delivery(name, incoming.json(), to, incoming.property("id"), Incoming.ACTOR, null));
        }
        if (workflow == null) {
            throw Refusal.invalid("A message on " + Queues.INBOX
                    + " needs the property 'workflow' to start an instance, or 'message' to be delivered to one.");
        }
        Start start = Start.of(workflow, input(incoming.json()), key, Incoming.ACTOR);
        // A queued REST start that became a dead letter names its user, and counts once however often it is replayed.
        String user = incoming.property("idempotencyUser");
        return starts.start(round, user == null ? start : start.once(incoming.property("idempotencyKey"), user));
    }

    /** Only starts do: which version a message will run is not known until its instance is locked. */
    @Override
    public boolean mayShare(Incoming incoming) {
        String workflow = incoming.property("workflow");
        return workflow != null
                && incoming.property("message") == null
                && sharing.allows(definitions.toStart(workflow));
    }

    private static Map<String, @Nullable Object> input(@Nullable Object body) {
        try {
            return body == null ? Map.of() : Values.asMap(body, "The body of a start");
        } catch (BadValue notAMap) {
            throw Refusal.invalid(notAMap);
        }
    }
}
