package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to start an instance.
 *
 * @param id what the instance will be called; chosen beforehand, so that a second try can recognize the first
 */
public record Start(
        InstanceId id,
        String workflow,
        Map<String, @Nullable Object> input,
        @Nullable String key,
        String actor) {

    public static Start of(String workflow, Map<String, @Nullable Object> input, @Nullable String key, String actor) {
        return new Start(InstanceId.next(), workflow, input, key, actor);
    }
}
