package dev.lockstep.runtime.bulk;

import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Document;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A job and its progress. In a dry run the numbers say what would happen.
 *
 * @param matched grows while the job is listing, and is then fixed
 * @param skipped instances that no longer matched when their turn came, or needed no change
 * @param position where the job goes on
 */
public record BulkJob(
        UUID id,
        BulkRequest request,
        State status,
        String createdBy,
        Instant createdAt,
        @Nullable Instant endedAt,
        long matched,
        long done,
        long skipped,
        long refused,
        @Nullable UUID position) {

    public enum State {
        LISTING,
        RUNNING,
        COMPLETED,
        STOPPED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An instance that was left as it was, and why. */
    public record Refused(InstanceId instance, @Nullable String key, String reason) {
        public Map<String, @Nullable Object> toValue() {
            return Document.of("instance", instance.toString())
                    .and("key", key)
                    .and("reason", reason)
                    .toMap();
        }
    }

    static BulkJob read(ResultSet row) throws SQLException {
        return new BulkJob(
                row.getObject("id", UUID.class),
                BulkRequest.decode(row.getBytes("request")),
                State.valueOf(row.getString("status").toUpperCase(Locale.ROOT)),
                row.getString("created_by"),
                Objects.requireNonNull(Columns.instant(row, "created_at")),
                Columns.instant(row, "ended_at"),
                row.getLong("matched"),
                row.getLong("done"),
                row.getLong("skipped"),
                row.getLong("refused"),
                row.getObject("position", UUID.class));
    }

    public boolean isEnded() {
        return endedAt != null;
    }

    /** Out of {@link #matched}. */
    public long handled() {
        return done + skipped + refused;
    }

    public Document toDocument() {
        return request.toDocument()
                .and("id", id.toString())
                .and("status", status.label())
                .and("createdBy", createdBy)
                .and("createdAt", createdAt)
                .and("endedAt", endedAt)
                .and("matched", matched)
                .and("done", done)
                .and("skipped", skipped)
                .and("refused", refused);
    }
}
