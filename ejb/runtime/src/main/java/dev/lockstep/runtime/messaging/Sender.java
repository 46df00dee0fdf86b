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
import jakarta.jms.Session;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends messages in the current transaction. */
@ApplicationScoped
public class Sender {
    @Resource(lookup = "java:/JmsXA")
    ConnectionFactory factory;

    public void send(List<Outgoing> messages) {
        if (messages.isEmpty()) {
            return;
        }
        try (Connection connection = factory.createConnection();
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(null)) {
            for (Outgoing outgoing : messages) {
                producer.send(session.createQueue(outgoing.queue()), compose(session, outgoing));
            }
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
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
                // JMS has no exact decimal and no time, so those go as text.
                message.setObjectProperty(
                        property.getKey(),
                        value instanceof Long || value instanceof Boolean ? value : Values.text(value));
            }
        }
        if (outgoing.correlationId() != null) {
            message.setJMSCorrelationID(outgoing.correlationId());
        }
        if (outgoing.replyTo() != null) {
            message.setJMSReplyTo(session.createQueue(outgoing.replyTo()));
        }
        return message;
    }
}
