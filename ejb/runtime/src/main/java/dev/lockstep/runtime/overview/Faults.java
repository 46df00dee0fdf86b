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
     * @param id tells it from the other groups of its workflow and version
     * @param step null for a fault outside any step, or of the engine's own among several
     * @param message that of the newest of them
     */
    public record Group(
            String id,
            String workflow,
            int version,
            @Nullable String step,
            String errorType,
            String message,
            InstanceId newest,
            long count) {

        /** Finds exactly the group's instances. The error and the step are there for people to read. */
        public InstanceSearch.Filter filter() {
            return new InstanceSearch.Filter(
                    workflow, version, Status.FAULTED.label(), null, List.of(), errorType, step, null, id);
        }
    }
}
