package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import org.jspecify.annotations.Nullable;

/**
 * Who wants an instance changed, and why.
 *
 * @param ifRevision refuses the change if the instance is at any other
 */
public record Command(
        InstanceId instance,
        String actor,
        @Nullable String reason,
        @Nullable Long ifRevision) {}
