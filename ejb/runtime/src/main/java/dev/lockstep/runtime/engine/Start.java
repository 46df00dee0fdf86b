package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to start an instance.
 *
 * @param id what the instance will be called; chosen beforehand, so that a second try can recognize the first
 * @param idempotencyKey makes the start safe to repeat, for as long as the instance is retained
 * @param keyOwner the user within whose keys that one counts: the actor, unless this is the replay of a dead letter
 */
public record Start(
        InstanceId id,
        String workflow,
        Map<String, @Nullable Object> input,
        @Nullable String key,
        String actor,
        @Nullable String idempotencyKey,
        String keyOwner) {
    private static final int LONGEST = 500;

    public Start {
        if (idempotencyKey != null && (idempotencyKey.isEmpty() || idempotencyKey.length() > LONGEST)) {
            throw Refusal.invalid("An Idempotency-Key must be 1 to " + LONGEST + " characters.");
        }
    }

    public static Start of(String workflow, Map<String, @Nullable Object> input, @Nullable String key, String actor) {
        return new Start(InstanceId.next(), workflow, input, key, actor, null, actor);
    }

    public Start once(@Nullable String idempotencyKey) {
        return once(idempotencyKey, actor);
    }

    public Start once(@Nullable String idempotencyKey, String keyOwner) {
        return new Start(id, workflow, input, key, actor, idempotencyKey, keyOwner);
    }
}
