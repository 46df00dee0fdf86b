package dev.lockstep.runtime.messaging;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/**
 * Takes from {@code lockstep.inbox}, one message to a transaction.
 *
 * <p>A message-driven bean can neither take further messages from its session nor keep one waiting outside a
 * transaction. So it leaves to the inbox's {@link Receiver}s the messages of groups, which may have to wait for one
 * another, and those that come while all its sessions are busy, which are worth committing together.
 */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = Queues.INBOX),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "useJNDI", propertyValue = "false"),
            @ActivationConfigProperty(
                    propertyName = "messageSelector",
                    propertyValue = "AMQGroupID IS NULL AND " + Incoming.FITS),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "4")
        })
public class InboxListener implements MessageListener {
    @Resource
    MessageDrivenContext context;

    @Inject
    Consumption consumption;

    @Inject
    InboxEntrance inbox;

    @Override
    public void onMessage(Message message) {
        consumption.consume(message, Queues.INBOX, context, inbox);
    }
}
