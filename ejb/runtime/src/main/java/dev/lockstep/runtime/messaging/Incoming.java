package dev.lockstep.runtime.messaging;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/**
 * A received JMS message, read whole.
 *
 * @param content all that it would take to send it again
 * @param readable false for map, stream and object messages, which are kept as raw bytes and never deserialized
 */
public record Incoming(
        Outgoing content, boolean readable, @Nullable String messageId, int deliveries) {
    /** The most bytes of body that a workflow is given, here or over REST. */
    public static final int LARGEST = 10 * 1024 * 1024;

    /**
     * Selects what can be read into memory at all. A larger message stays on its queue, whole: reading it, even to make
     * it a dead letter, could stop the server at every start.
     */
    static final String FITS = "(_AMQ_LARGE_SIZE IS NULL OR _AMQ_LARGE_SIZE <= 33554432)";

    /** Who the history names. WildFly's broker does not stamp the login, so JMSXUserID is whatever the sender wrote. */
    static final String ACTOR = "jms";

    private static final String GROUP = "JMSXGroupID";
    private static final String AMQP_MESSAGE_ID = "NATIVE_MESSAGE_ID";
    private static final String STOMP_PREFIX = "/queue/";

    public static Incoming read(Message message, String queue) throws JMSException {
        boolean readable = !(message instanceof MapMessage
                || message instanceof StreamMessage
                || message instanceof ObjectMessage);
        Outgoing content = new Outgoing(
                queue,
                body(message),
                message instanceof TextMessage,
                properties(message),
                message.getJMSCorrelationID(),
                replyTo(message));
        Object amqpId = message.getObjectProperty(AMQP_MESSAGE_ID);
        return new Incoming(
                content,
                readable,
                amqpId instanceof String id ? id : message.getJMSMessageID(),
                message.getIntProperty("JMSXDeliveryCount"));
    }

    public @Nullable String property(String name) {
        Object value = content.properties().get(name);
        return value == null ? null : Values.text(value);
    }

    @Nullable
    String group() {
        return property(GROUP);
    }

    @Nullable
    String correlationOfReply() {
        return content.correlationId() != null ? content.correlationId() : messageId;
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
        ClientMessage core = ((ActiveMQMessage) message).getCoreMessage();
        byte[] body = new byte[core.getBodySize()];
        ActiveMQBuffer buffer = core.getBodyBuffer();
        buffer.resetReaderIndex();
        buffer.readBytes(body);
        return body;
    }

    /** A STOMP client's address is not typed as a queue, and has a prefix. */
    private static @Nullable String replyTo(Message message) throws JMSException {
        if (!(message.getJMSReplyTo() instanceof ActiveMQDestination destination)) {
            return null;
        }
        String address = destination.getAddress();
        return address.startsWith(STOMP_PREFIX) ? address.substring(STOMP_PREFIX.length()) : address;
    }

    /** Those that the sender set, without the broker's own. */
    private static Map<String, @Nullable Object> properties(Message message) throws JMSException {
        Map<String, @Nullable Object> properties = new TreeMap<>();
        for (Object each : Collections.list((Enumeration<?>) message.getPropertyNames())) {
            String name = each.toString();
            boolean brokers = name.startsWith("_AMQ")
                    || name.startsWith("__AMQ")
                    || name.startsWith("JMS")
                    || name.equals(AMQP_MESSAGE_ID);
            if (!brokers || name.equals(GROUP)) {
                Object value = message.getObjectProperty(name);
                try {
                    properties.put(name, Values.of(value));
                } catch (BadValue odd) {
                    properties.put(
                            name,
                            value instanceof byte[] bytes
                                    ? Base64.getEncoder().encodeToString(bytes)
                                    : String.valueOf(value));
                }
            }
        }
        return properties;
    }
}
