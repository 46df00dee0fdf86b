package dev.lockstep.runtime.requests;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.storage.Document;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A start or a message, as it is kept until it is done.
 *
 * @param properties those of the message on {@code lockstep.inbox} that would do the same
 * @param body a start's input, or a message's body
 */
public record Request(
        Map<String, @Nullable Object> properties,
        @Nullable Object body,
        String actor,
        @Nullable Long ifRevision) {

    public static Request of(Start start) {
        Document properties = Document.of("workflow", start.workflow())
                .and("key", start.key())
                .and("idempotencyKey", start.idempotencyKey())
                .and("idempotencyUser", start.idempotencyKey() == null ? null : start.keyOwner());
        return new Request(given(properties), start.input(), start.actor(), null);
    }

    public static Request of(Delivery delivery) {
        Document properties =
                Document.of("message", delivery.name()).and("id", delivery.id()).and("reason", delivery.reason());
        if (delivery.to() instanceof Address.Instance instance) {
            properties.and("instance", instance.id());
        } else if (delivery.to() instanceof Address.Key key) {
            properties.and("workflow", key.workflow()).and("key", key.key());
        } else if (delivery.to() instanceof Address.Correlation content) {
            properties.and("workflow", content.workflow()).and("correlation", content.value());
        }
        return new Request(given(properties), delivery.body(), delivery.actor(), delivery.ifRevision());
    }

    static Request decode(byte[] stored) {
        ValueReader in = new ValueReader(stored);
        return new Request(
                Values.asMap(in.readValue(), "properties"), in.readValue(), in.readString(), (Long) in.readValue());
    }

    byte[] encode() {
        ValueWriter out = new ValueWriter();
        out.writeValue(Values.map(properties));
        out.writeValue(body);
        out.writeString(actor);
        out.writeValue(ifRevision);
        return out.toBytes();
    }

    boolean isStart() {
        return !properties.containsKey("message");
    }

    Start toStart() {
        return Start.of(required("workflow"), Values.asMap(body, "input"), text("key"), actor)
                .once(text("idempotencyKey"));
    }

    Delivery toDelivery() {
        Address to = Delivery.address(text("instance"), text("workflow"), text("key"), text("correlation"));
        return new Delivery(required("message"), body, to, text("id"), actor, ifRevision, text("reason"));
    }

    /** What requests that keep their order have in common; null for a start with no key. */
    byte @Nullable [] address() {
        return isStart() && text("key") == null
                ? null
                : Values.fingerprint(
                        Values.of(Arrays.asList(text("instance"), text("workflow"), text("key"), text("correlation"))));
    }

    Outgoing toInboxMessage() {
        return Outgoing.text(Queues.INBOX, Json.write(body), properties);
    }

    private @Nullable String text(String name) {
        return (String) properties.get(name);
    }

    private String required(String name) {
        return Objects.requireNonNull(text(name));
    }

    private static Map<String, @Nullable Object> given(Document properties) {
        properties.toMap().values().removeIf(Objects::isNull);
        return properties.toMap();
    }
}
