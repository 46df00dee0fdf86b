package dev.lockstep.runtime.schedules;

import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where one {@code cron} trigger stands.
 *
 * @param identity its expression and zone
 * @param handledThrough every instant up to this one has been started, queued or skipped
 * @param dueAt its next instant; null while its workflow is deactivated
 * @param latest the instance that it started last
 */
record Schedule(
        long id,
        String workflow,
        int version,
        String identity,
        Instant handledThrough,
        @Nullable Instant dueAt,
        @Nullable InstanceId latest) {

    static Schedule read(ResultSet row) throws SQLException {
        UUID latest = row.getObject("latest_id", UUID.class);
        return new Schedule(
                row.getLong("id"),
                row.getString("workflow"),
                row.getInt("version"),
                row.getString("identity"),
                Objects.requireNonNull(Columns.instant(row, "handled_through")),
                Columns.instant(row, "due_at"),
                latest == null ? null : new InstanceId(latest));
    }
}
