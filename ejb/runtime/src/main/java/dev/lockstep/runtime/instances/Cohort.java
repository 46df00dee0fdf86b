package dev.lockstep.runtime.instances;

import com.google.common.hash.Hashing;
import dev.lockstep.runtime.storage.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instances that have the same status, workflow, version, steps and type of error. However many instances there
 * are, there are few cohorts, and each is one stretch of an index, in the order of its ids.
 *
 * @param steps null for a crowd: instances at so many steps that their combinations are not told apart
 */
public record Cohort(
        String status,
        String workflow,
        int version,
        long place,
        @Nullable List<String> steps,
        @Nullable String errorType) {

    private static final int MOST_STEPS = 3;

    /** From the row of any one member. */
    public static Cohort read(ResultSet row) throws SQLException {
        return new Cohort(
                row.getString("status"),
                row.getString("workflow"),
                row.getInt("version"),
                row.getLong("place"),
                toldApart(Columns.texts(row, "steps")),
                row.getString("error_type"));
    }

    /** Stands for the steps and the error in the index, whose entries must be small. */
    static long place(String @Nullable [] steps, @Nullable String errorType) {
        return steps == null && errorType == null ? 0 : hash(toldApart(steps), errorType);
    }

    /** Names exactly these steps with exactly this type of error, for a filter. */
    public String group() {
        return Long.toHexString(hash(steps, errorType));
    }

    static String groupOf(Instance instance) {
        return Long.toHexString(hash(toldApart(instance.steps), instance.errorType));
    }

    private static long hash(@Nullable List<String> apart, @Nullable String errorType) {
        String all = errorType + (apart == null ? "" : "\0" + String.join("\0", apart));
        return Hashing.farmHashFingerprint64().hashUnencodedChars(all).asLong();
    }

    private static @Nullable List<String> toldApart(String @Nullable [] steps) {
        return steps == null ? List.of() : steps.length <= MOST_STEPS ? List.of(steps) : null;
    }
}
