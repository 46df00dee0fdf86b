package dev.lockstep.core.schedules;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a schedule owes. Both lists are oldest first, and no longer than {@link Limits#SCHEDULE_BATCH}.
 *
 * @param run the instants to start an instance for
 * @param skipped the first of the instants that will never run
 * @param lastSkipped the last of those, which is past the end of {@code skipped} when they were too many to list
 * @param handledThrough what to pass as {@code lastHandled} next time. If the instant after it is due already, there
 *     was more to run than fits in one answer.
 */
public record Due(
        List<Instant> run, List<Instant> skipped, @Nullable Instant lastSkipped, Instant handledThrough) {}
