package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.WorkflowError;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way into an inbox.
 *
 * @param reply it answers a {@code request}, and so is somebody's message: a dead letter if it is never read
 */
public record Mail(
        String name,
        @Nullable Object body,
        @Nullable WorkflowError error,
        boolean outcomeUnknown,
        boolean reply,
        Instant acceptedAt) {

    public static Mail named(String name, @Nullable Object body, Instant now) {
        return new Mail(name, body, null, false, false, now);
    }

    public static Mail answer(long waitId, @Nullable Object body, Instant now) {
        return named(Message.answering(waitId), body, now);
    }

    public static Mail reply(long waitId, @Nullable Object body, Instant now) {
        return new Mail(Message.answering(waitId), body, null, false, true, now);
    }

    public static Mail failure(long waitId, WorkflowError error, boolean outcomeUnknown, Instant now) {
        return new Mail(Message.answering(waitId), null, error, outcomeUnknown, false, now);
    }
}
