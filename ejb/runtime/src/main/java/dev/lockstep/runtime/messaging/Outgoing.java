package dev.lockstep.runtime.messaging;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.runtime.instances.InstanceId;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A persistent JMS message to be sent.
 *
 * @param isText whether it is a text message, whose body is held as UTF-8, or a bytes message
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Outgoing(
        String queue,
        byte[] body,
        boolean isText,
        Map<String, @Nullable Object> properties,
        @Nullable String correlationId,
        @Nullable String replyTo) {

    public static Outgoing text(String queue, String text, Map<String, @Nullable Object> properties) {
        return new Outgoing(queue, text.getBytes(StandardCharsets.UTF_8), true, properties, null, null);
    }

    public static Outgoing of(Effect.Send send, InstanceId sender) {
        Outgoing plain = text(send.queue(), send.text(), send.properties());
        return send.replyWait() == null
                ? plain
                : plain.withHeaders(new RequestId(sender, send.replyWait()).toString(), Queues.REPLIES);
    }

    public Outgoing withHeaders(@Nullable String correlationId, @Nullable String replyTo) {
        return new Outgoing(queue, body, isText, properties, correlationId, replyTo);
    }
}
