package dev.lockstep.runtime.overview;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceSearch;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instances that were faulted at one moment.
 *
 * @param groups the largest first, and no more than {@link #MOST_GROUPS}
 * @param total of instances, also those in the groups that are left out
 */
public record Faults(Instant at, List<Group> groups, long total) {
    public static final int MOST_GROUPS = 200;

    /**
     * Instances that failed at the same step with the same type of error.
     *
     * @param step null for a fault outside any step, or of the engine's own among several
     * @param message that of the newest of them
     */
    public record Group(
            String workflow,
            int version,
            @Nullable String step,
            String errorType,
            String message,
            InstanceId newest,
            long count) {

        /** Finds the group's instances, and any at that step whose error's type is beneath the group's. */
        public InstanceSearch.Filter filter() {
            return new InstanceSearch.Filter(
                    workflow, version, Status.FAULTED.label(), null, List.of(), errorType, step, null);
        }
    }
}
