package dev.lockstep.runtime.messaging;

import dev.lockstep.runtime.deadletters.DeadLetters;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.Objects;

/** Makes dead letters of the messages that the broker has given up on, so that there is one place to look. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = Queues.BROKERS_DEAD_LETTERS),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = Incoming.FITS),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "1")
        })
public class GivenUpListener implements MessageListener {
    @Resource
    MessageDrivenContext context;

    @Inject
    DeadLetters deadLetters;

    @Override
    public void onMessage(Message message) {
        try {
            String origin = Objects.requireNonNullElse(
                    message.getStringProperty("_AMQ_ORIG_ADDRESS"), Queues.BROKERS_DEAD_LETTERS);
            deadLetters.add(
                    Incoming.read(message, origin).content(),
                    "The broker gave this message up: it expired, or its consumer failed again and again.");
        } catch (JMSException | RuntimeException failure) {
            context.setRollbackOnly();
            Consumption.backOff(Queues.BROKERS_DEAD_LETTERS, 10, failure);
        }
    }
}
