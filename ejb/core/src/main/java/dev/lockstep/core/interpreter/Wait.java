package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.Form;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that a live step waits for. Every wait but a timer is ended by a {@link Message}: one of the name that
 * the author chose, or an answer, named {@link Message#answering} the wait's id.
 */
public sealed interface Wait {

    /** Unique within the instance, and never used again. */
    long id();

    /** The step's {@code id}, or else its path. */
    String step();

    record Timer(long id, String step, Instant until) implements Wait {}

    record Receive(
            long id, String step, String name, @Nullable String correlation) implements Wait {}

    record Reply(long id, String step, String queue) implements Wait {}

    record Child(long id, String step, String workflow, String instance) implements Wait {}

    record Task(
            long id,
            String step,
            String title,
            @Nullable String group,
            @Nullable String assignee,
            List<String> exclude,
            @Nullable Object with,
            Form form)
            implements Wait {}

    /** A step bean that runs outside any transaction. */
    record Call(long id, String step, Effect.Call call) implements Wait {}

    record Http(
            long id,
            String step,
            String endpoint,
            String method,
            String path,
            Map<String, @Nullable Object> query,
            Map<String, @Nullable Object> headers,
            @Nullable Object body,
            Duration timeout,
            String idempotencyKey)
            implements Wait {}
}
