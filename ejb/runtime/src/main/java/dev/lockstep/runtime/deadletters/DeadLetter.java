package dev.lockstep.runtime.deadletters;

import dev.lockstep.core.values.ValueCodec;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.storage.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event that could not be handled, kept as the message that would bring it again. */
@Entity
public class DeadLetter {
    @Id
    private UUID id;

    private Instant createdAt;
    private String reason;

    /** Null for an event that no message can stand for. */
    private @Nullable String queue;

    private @Nullable String correlationId;
    private @Nullable String replyTo;
    private boolean isText;
    private byte[] properties;
    private byte[] body;

    protected DeadLetter() {}

    DeadLetter(Outgoing message, boolean replayable, String reason, Instant now) {
        this.id = Ids.next();
        this.createdAt = now;
        this.reason = Columns.storable(reason);
        this.queue = replayable ? message.queue() : null;
        this.correlationId = message.correlationId() == null ? null : Columns.storable(message.correlationId());
        this.replyTo = message.replyTo() == null ? null : Columns.storable(message.replyTo());
        this.isText = message.isText();
        this.properties = ValueCodec.encode(Values.map(message.properties()));
        this.body = message.body();
    }

    public UUID id() {
        return id;
    }

    @Nullable
    Outgoing message() {
        // A property that is a decimal here came as a double, and must not come back as text.
        Map<String, @Nullable Object> sent = new LinkedHashMap<>(properties());
        sent.replaceAll((name, value) -> value instanceof BigDecimal decimal ? (Object) decimal.doubleValue() : value);
        return queue == null ? null : new Outgoing(queue, body, isText, sent, correlationId, replyTo);
    }

    /** Bytes that are not UTF-8 are shown in Base64. */
    public Map<String, @Nullable Object> toValue() {
        String text = new String(body, StandardCharsets.UTF_8);
        boolean readable = Arrays.equals(text.getBytes(StandardCharsets.UTF_8), body);
        return Document.of("id", id.toString())
                .and("at", createdAt)
                .and("reason", reason)
                .and("queue", queue)
                .and("properties", properties())
                .and("correlationId", correlationId)
                .and("replyTo", replyTo)
                .and("encoding", readable ? "text" : "base64")
                .and("body", readable ? text : Base64.getEncoder().encodeToString(body))
                .toMap();
    }

    private Map<String, @Nullable Object> properties() {
        return Values.asMap(ValueCodec.decode(properties), "A dead letter's properties");
    }
}
