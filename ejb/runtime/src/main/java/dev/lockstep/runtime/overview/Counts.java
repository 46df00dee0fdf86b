package dev.lockstep.runtime.overview;

import dev.lockstep.core.interpreter.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;

/**
 * How many instances there were at one moment.
 *
 * @param byWorkflow by name; a workflow or status with no instance is left out
 * @param overdue instances that should have run more than {@link #GRACE} ago
 */
public record Counts(Instant at, Map<String, Map<Status, Long>> byWorkflow, long overdue, long deadLetters) {
    public static final Duration GRACE = Duration.ofSeconds(5);

    public long total() {
        return Arrays.stream(Status.values()).mapToLong(this::of).sum();
    }

    public long of(Status status) {
        return byWorkflow.keySet().stream()
                .mapToLong(workflow -> of(workflow, status))
                .sum();
    }

    public long of(String workflow, Status status) {
        return byWorkflow.getOrDefault(workflow, Map.of()).getOrDefault(status, 0L);
    }
}
