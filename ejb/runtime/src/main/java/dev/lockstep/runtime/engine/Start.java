package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to start an instance.
 *
 * @param id what the instance will be called; chosen beforehand, so that a second try can recognize the first
 * @param idempotencyKey makes the start safe for its actor to repeat, for as long as the instance is retained
 */
public record Start(
        InstanceId id,
        String workflow,
        Map<String, @Nullable Object> input,
        @Nullable String key,
        String actor,
        @Nullable String idempotencyKey) {
    private static final int LONGEST = 500;

    public Start {
        if (idempotencyKey != null && (idempotencyKey.isEmpty() || idempotencyKey.length() > LONGEST)) {
            throw Refusal.invalid("An Idempotency-Key must be 1 to " + LONGEST + " characters.");
        }
    }

    public static Start of(String workflow, Map<String, @Nullable Object> input, @Nullable String key, String actor) {
        return new Start(InstanceId.next(), workflow, input, key, actor, null);
    }

    public Start once(@Nullable String idempotencyKey) {
        return new Start(id, workflow, input, key, actor, idempotencyKey);
    }
}
