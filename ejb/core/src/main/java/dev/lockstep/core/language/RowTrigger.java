package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code created} or {@code matches} trigger.
 *
 * @param datasource null for the engine's own database
 * @param updates whether updates count, as they do for {@code matches}
 * @param identity says which events it takes; it stays the same across versions, and is unique in its definition
 * @param needed the columns that it reads; null for all
 * @param tested those that its {@code when} reads; null for all
 */
public record RowTrigger(
        @Nullable String datasource,
        String table,
        boolean updates,
        boolean existing,
        String identity,
        @Nullable Set<String> needed,
        @Nullable Set<String> tested,
        Launch launch)
        implements Trigger {

    /**
     * The input for one change of a row; null when the change starts nothing.
     *
     * @param old null for an insert
     * @throws BadValue when it cannot be evaluated
     */
    public @Nullable Map<String, @Nullable Object> input(
            Map<String, @Nullable Object> row, @Nullable Map<String, @Nullable Object> old, Instant at) {
        if (old != null && held(old, at)) {
            return null;
        }
        return input(name -> name.equals("row") ? row : old, at);
    }

    /** The old row stands for both, so a {@code when} that compares the two holds anew at every such change. */
    private boolean held(Map<String, @Nullable Object> old, Instant at) {
        Condition when = launch.when();
        try {
            return when == null || when.holds(Environment.beforeStart(name -> old, at));
        } catch (BadValue e) {
            // A stock that goes from null to 2 has become less than 3.
            return false;
        }
    }
}
