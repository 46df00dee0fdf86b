package dev.lockstep.core.interpreter;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unread message, or the answer to a wait.
 *
 * @param id the host's handle for it
 * @param correlation null if it was addressed to the instance, and then any waiter for its name may take it
 * @param error set in an answer that says that the awaited work failed
 * @param outcomeUnknown set with an error after which the work may yet have been done
 */
public record Message(
        long id,
        String name,
        @Nullable String correlation,
        @Nullable Object body,
        @Nullable WorkflowError error,
        boolean outcomeUnknown,
        Instant acceptedAt) {

    /** No author's or sender's message name starts with this. */
    public static final String ANSWER_PREFIX = "#";

    /** The name of the answer to a wait. */
    public static String answering(long waitId) {
        return ANSWER_PREFIX + waitId;
    }
}
