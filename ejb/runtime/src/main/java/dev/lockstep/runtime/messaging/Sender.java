package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.Values;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/** Sends messages in the current transaction. */
@ApplicationScoped
public class Sender {
    static final String FACTORY = "java:/JmsXA";

    @Resource(lookup = FACTORY)
    ConnectionFactory factory;

    public void send(List<Outgoing> messages) {
        if (messages.isEmpty()) {
            return;
        }
        try (Connection connection = factory.createConnection();
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(null)) {
            // Looking a queue up asks the broker, and fails if it has been deleted.
            Map<String, Queue> queues = new HashMap<>();
            for (Outgoing outgoing : messages) {
                if (!queues.containsKey(outgoing.queue())) {
                    queues.put(outgoing.queue(), session.createQueue(outgoing.queue()));
                }
                producer.send(queues.get(outgoing.queue()), compose(session, outgoing));
            }
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
    }

    /** Joins the broker to the transaction now, in a branch that the server knows how to recover. */
    void enlist() {
        try (Connection connection = factory.createConnection()) {
            connection.createSession().close();
        } catch (JMSException e) {
            throw Broker.failed(e);
        }
    }

    private static Message compose(Session session, Outgoing outgoing) throws JMSException {
        Message message;
        if (outgoing.isText()) {
            message = session.createTextMessage(new String(outgoing.body(), StandardCharsets.UTF_8));
        } else {
            BytesMessage bytes = session.createBytesMessage();
            bytes.writeBytes(outgoing.body());
            message = bytes;
        }
        for (Map.Entry<String, @Nullable Object> property :
                outgoing.properties().entrySet()) {
            Object value = property.getValue();
            if (value != null) {
                setProperty(message, property.getKey(), value);
            }
        }
        if (outgoing.correlationId() != null) {
            message.setJMSCorrelationID(outgoing.correlationId());
        }
        if (outgoing.replyTo() != null) {
            // Not looked up: a dead letter's reply queue may be long gone.
            message.setJMSReplyTo(ActiveMQDestination.createQueue(outgoing.replyTo()));
        }
        return message;
    }

    private static void setProperty(Message message, String name, Object value) throws JMSException {
        // JMS has no exact decimal and no time, so those go as text.
        Object plain = value instanceof Long || value instanceof Boolean || value instanceof Double
                ? value
                : Values.text(value);
        if (name.startsWith("JMS")) {
            message.setObjectProperty(name, plain);
        } else {
            // A replayed STOMP or AMQP message may have names that JMS refuses, such as content-type.
            ((ActiveMQMessage) message).getCoreMessage().putObjectProperty(name, plain);
        }
    }
}
