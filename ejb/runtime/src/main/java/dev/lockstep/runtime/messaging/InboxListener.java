package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.messages.Deliveries;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes starts and messages from {@code lockstep.inbox}. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = Queues.INBOX),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "12")
        })
public class InboxListener implements MessageListener {
    @Resource
    MessageDrivenContext context;

    @Inject
    Consumption consumption;

    @Inject
    Starts starts;

    @Inject
    Deliveries deliveries;

    @Override
    public void onMessage(Message message) {
        consumption.consume(message, Queues.INBOX, context, this::take);
    }

    private Outcome take(Round round, Incoming incoming) {
        String name = incoming.property("message");
        String workflow = incoming.property("workflow");
        String key = incoming.property("key");
        if (name != null) {
            var to = Delivery.address(incoming.property("instance"), workflow, key, incoming.property("correlation"));
            return deliveries.deliver(
                    round, new Delivery(name, incoming.json(), to, incoming.property("id"), incoming.sender(), null));
        }
        if (workflow == null) {
            throw Refusal.invalid("A message on " + Queues.INBOX
                    + " needs the property 'workflow' to start an instance, or 'message' to be delivered to one.");
        }
        return starts.start(round, Start.of(workflow, input(incoming.json()), key, incoming.sender()));
    }

    private static Map<String, @Nullable Object> input(@Nullable Object body) {
        try {
            return body == null ? Map.of() : Values.asMap(body, "The body of a start");
        } catch (BadValue notAMap) {
            throw Refusal.invalid(notAMap);
        }
    }
}
