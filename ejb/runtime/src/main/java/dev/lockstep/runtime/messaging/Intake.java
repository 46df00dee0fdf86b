package dev.lockstep.runtime.messaging;

import dev.lockstep.runtime.turns.TryAgain;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerInternal;
import org.apache.activemq.artemis.core.client.impl.ClientMessageInternal;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that receives outside any transaction. A message stays the broker's until it is acknowledged in one, and
 * goes back to its place on the queue when the consumer closes or its node dies.
 */
final class Intake implements AutoCloseable {
    /** Below a message-driven bean's, which is offered each message first. */
    private static final int PRIORITY = -1;

    /** More than {@link #drain} ever takes. */
    private static final int DEBT = 1 << 30;

    private final String queue;
    private final boolean joins;
    private final ClientSession session;
    private final ClientConsumerInternal consumer;

    Intake(Broker broker, String queue) {
        this.queue = queue;
        joins = !broker.isOutside();
        session = broker.open(true);
        try {
            // With no window it buffers nothing, so waiting messages stay free for whoever is ready.
            consumer = (ClientConsumerInternal) session.createConsumer(
                    SimpleString.of(queue), SimpleString.of(Incoming.FITS), PRIORITY, 0, -1, false);
            session.start();
        } catch (ActiveMQException e) {
            Broker.close(session);
            throw Broker.failed(e);
        }
    }

    /** Null if none comes in time. */
    @Nullable
    Held receive(Duration wait) {
        try {
            ClientMessage message =
                    wait.isZero() ? consumer.receiveImmediate() : consumer.receive(Math.max(1, wait.toMillis()));
            if (message == null && consumer.isClosed()) {
                throw new TryAgain("the broker closed the consumer", null);
            }
            return message == null ? null : new Held(message, read(message));
        } catch (ActiveMQException | JMSException e) {
            throw Broker.failed(e);
        }
    }

    /** Whether its acknowledgements join the branch of the server's own sessions. */
    boolean joins() {
        return joins;
    }

    /**
     * About so many bytes of the messages that are there already, and at least one if there is one.
     *
     * <p>Asked for one by one, each would cost the broker a sync of its delivery count. So the broker gets credit for
     * them all at once. The consumer would renew that credit with every message, and so fill a buffer behind a round that
     * may be slow; a debt on its account stops that. It withdraws what is left of the credit when it finds no message.
     */
    List<Held> drain(int bytes) {
        try {
            consumer.flowControl(bytes, false);
            consumer.flowControl(-DEBT, false);
            int debt = DEBT;
            List<Held> drained = new ArrayList<>();
            ClientMessage message = consumer.receiveImmediate();
            while (message != null && !message.isLargeMessage()) {
                debt -= ((ClientMessageInternal) message).getFlowControlSize();
                drained.add(new Held(message, read(message)));
                message = consumer.receiveImmediate();
            }
            consumer.flowControl(debt, false);
            // A large message's body comes in parts, which need the credit renewed.
            if (message != null) {
                drained.add(new Held(message, read(message)));
                consumer.resetIfSlowConsumer();
            }
            return drained;
        } catch (ActiveMQException | JMSException e) {
            throw Broker.failed(e);
        }
    }

    /** Acknowledges the messages in the transaction that it is enlisted in. */
    XAResource acknowledgement(List<Held> messages) {
        return joins ? new Acknowledgement.Joined(session, messages) : new Acknowledgement.Apart(session, messages);
    }

    @Override
    public void close() {
        Broker.close(session);
    }

    private Incoming read(ClientMessage message) throws JMSException, ActiveMQException {
        ActiveMQMessage typed;
        try {
            typed = ActiveMQMessage.createMessage(message, session);
            if (typed instanceof TextMessage) {
                typed.doBeforeReceive();
            }
        } catch (RuntimeException notWhatItsTypeSays) {
            typed = new ActiveMQMessage(message, session);
        }
        return Incoming.read(typed, queue);
    }
}
