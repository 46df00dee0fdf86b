package dev.lockstep.runtime.debug;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to begin a debugging run.
 *
 * @param definition a source, which need not be deployed; or else
 * @param workflow the name of a deployed one, whose newest version is taken
 * @param row the primary key of a row, from which a row trigger makes the input; null to take {@code input}
 * @param table which trigger's table the row is in; needed only if there are several
 * @param breakpoints ids or paths of steps; with none, the run stops before its first step
 * @param live whether it commits
 * @param timeLimit for each call; null for the default
 */
public record DebugStart(
        @Nullable String definition,
        @Nullable String workflow,
        Map<String, @Nullable Object> input,
        @Nullable String key,
        @Nullable Object row,
        @Nullable String table,
        List<String> breakpoints,
        boolean live,
        @Nullable Duration timeLimit) {}
