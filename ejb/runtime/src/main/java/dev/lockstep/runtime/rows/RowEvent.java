package dev.lockstep.runtime.rows;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change of one row, in the texts that its {@link Recording} explains.
 *
 * @param oldCells null unless it was an update
 * @param problem why not every cell could be recorded, if so
 */
record RowEvent(
        Instant at,
        List<@Nullable String> cells,
        @Nullable List<@Nullable String> oldCells,
        @Nullable String problem) {}
