package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/**
 * A received JMS message, read whole.
 *
 * @param content all that it would take to send it again
 * @param readable false for map, stream and object messages, which are kept as raw bytes and never deserialized
 * @param sender the user that the broker says sent it
 */
public record Incoming(Outgoing content, boolean readable, String messageId, int deliveries, String sender) {

    /** The most bytes of body that a workflow is given, here or over REST. */
    public static final int LARGEST = 10 * 1024 * 1024;

    public static Incoming read(Message message, String queue) throws JMSException {
        boolean isText = message instanceof TextMessage;
        boolean readable = !(message instanceof MapMessage
                || message instanceof StreamMessage
                || message instanceof jakarta.jms.ObjectMessage);
        String replyTo = message.getJMSReplyTo() instanceof Queue replies ? replies.getQueueName() : null;
        return new Incoming(
                new Outgoing(queue, body(message), isText, properties(message), message.getJMSCorrelationID(), replyTo),
                readable,
                Objects.requireNonNullElse(message.getJMSMessageID(), ""),
                message.getIntProperty("JMSXDeliveryCount"),
                Objects.requireNonNullElse(message.getStringProperty("JMSXUserID"), "jms"));
    }

    public @Nullable String property(String name) {
        Object value = content.properties().get(name);
        return value == null ? null : Values.text(value);
    }

    public String text() {
        if (!readable) {
            throw Refusal.invalid(
                    "Only text messages and bytes in UTF-8 can be read; this is a map, stream or object message.");
        }
        if (content.body().length > LARGEST) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "The message's body is over the limit of 10 MB.");
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(content.body()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw Refusal.invalid("The message's bytes are not UTF-8.");
        }
    }

    /** An empty body is null. */
    public @Nullable Object json() {
        String text = text();
        try {
            return text.isBlank() ? null : Json.parse(text);
        } catch (BadValue notJson) {
            throw Refusal.invalid(notJson);
        }
    }

    private static byte[] body(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return Objects.requireNonNullElse(text.getText(), "").getBytes(StandardCharsets.UTF_8);
        }
        if (message instanceof BytesMessage bytes) {
            byte[] body = new byte[(int) bytes.getBodyLength()];
            bytes.readBytes(body);
            return body;
        }
        ActiveMQBuffer raw = ((ActiveMQMessage) message).getCoreMessage().getDataBuffer();
        byte[] body = new byte[raw.readableBytes()];
        raw.readBytes(body);
        return body;
    }

    /** Those that the sender set, without the broker's own. */
    private static Map<String, @Nullable Object> properties(Message message) throws JMSException {
        Map<String, @Nullable Object> properties = new TreeMap<>();
        for (Object each : Collections.list((Enumeration<?>) message.getPropertyNames())) {
            String name = each.toString();
            boolean brokers = name.startsWith("_AMQ")
                    || name.startsWith("__AMQ")
                    || name.startsWith("JMS")
                    || name.equals("NATIVE_MESSAGE_ID");
            if (!brokers || name.equals("JMSXGroupID")) {
                Object value = message.getObjectProperty(name);
                try {
                    properties.put(name, Values.of(value));
                } catch (BadValue odd) {
                    properties.put(name, String.valueOf(value));
                }
            }
        }
        return properties;
    }
}
