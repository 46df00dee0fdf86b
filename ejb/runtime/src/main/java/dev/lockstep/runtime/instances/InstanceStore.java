package dev.lockstep.runtime.instances;

import static dev.lockstep.runtime.storage.Columns.typed;

import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Locks, loads and saves instances. Every turn comes through here, so each of these is one whole statement. */
@ApplicationScoped
public class InstanceStore {
    private static final String SELECT = """
            select i.*, exists (select from lockstep.notice n where n.instance_id = i.id) as noticed
            from lockstep.instance i
            """;

    private static final String UPDATE = """
            update lockstep.instance
            set revision = ?, history_size = ?, ended_at = ?, due_at = ?, purge_at = ?, version = ?, unread = ?,
                careful = ?, setbacks = ?, awaited = ?, status = ?, setback = ?, error_type = ?, error = ?, steps = ?,
                labels = ?, state = ?, moved_at = ?
            where id = ? and revision = ?
            """;

    private static final String INSERT = """
            insert into lockstep.instance (
                revision, history_size, ended_at, due_at, purge_at, version, unread,
                careful, setbacks, awaited, status, setback, error_type, error, steps,
                labels, state, moved_at, id, parent_id, started_at, depth, workflow, key, started_by)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """;

    private static final String WITH_HISTORY = """
            with saved as (%s returning id, history_size)
            insert into lockstep.history (instance_id, last_seq, round_id, entries)
            select id, history_size, ?, ? from saved
            """;

    private static final String INSERT_WITH_HISTORY = WITH_HISTORY.formatted(INSERT);
    private static final String UPDATE_WITH_HISTORY = WITH_HISTORY.formatted(UPDATE);

    @Inject
    Database database;

    public @Nullable Instance read(InstanceId id) {
        return database.first(SELECT + "where id = ?", Instance::new, id);
    }

    public List<Instance> waiting(InstanceId after, int limit) {
        return database.list(
                SELECT + "where status = 'waiting' and id > ? order by id limit ?", Instance::new, after, limit);
    }

    /** Null also when another transaction holds it. */
    public @Nullable Instance tryLock(InstanceId id) {
        return database.first(SELECT + "where id = ? for update skip locked", Instance::new, id);
    }

    public @Nullable Instance tryLock(String workflow, String key) {
        return database.first(SELECT + """
                where id = (select instance_id from lockstep.business_key where workflow = ? and key = ?)
                for update skip locked
                """, Instance::new, workflow, key);
    }

    /** False if the instance has left that revision, or another transaction holds it. */
    public boolean tryLockAt(InstanceId id, long revision) {
        return database.exists(
                "select from lockstep.instance where id = ? and revision = ? for update skip locked", id, revision);
    }

    /** Those that no other transaction holds. */
    public List<Instance> tryLock(Collection<InstanceId> ids) {
        UUID[] uuids = ids.stream().map(InstanceId::uuid).toArray(UUID[]::new);
        return database.list(
                SELECT + "where id = any (?) order by id for update skip locked", Instance::new, (Object) uuids);
    }

    /** Fails with PostgreSQL's lock timeout when the wait is over. */
    public @Nullable Instance lock(InstanceId id, Duration wait) {
        String usual = database.first(
                "select current_setting('lock_timeout'), set_config('lock_timeout', ?, true)",
                row -> row.getString(1),
                Math.max(1, wait.toMillis()) + "ms");
        database.execute("select from lockstep.instance where id = ? for update", id);
        database.execute("select set_config('lock_timeout', ?, true)", usual);
        // A statement of its own, so that it sees the notices left during the wait.
        return read(id);
    }

    /** Writes the instances and their new history. Yields false if one has been changed since it was read. */
    public boolean save(List<Journal> changes, long roundId) {
        List<@Nullable Object[]> inserts = new ArrayList<>();
        List<@Nullable Object[]> updates = new ArrayList<>();
        List<@Nullable Object[]> silentUpdates = new ArrayList<>();
        for (Journal change : changes) {
            Instance row = change.instance;
            long read = row.revision++;
            List<Object> values = changingColumns(row);
            if (read == 0) {
                Collections.addAll(values, row.id, typed(row.parentId, "uuid"), row.startedAt, row.depth);
                Collections.addAll(values, row.workflow, typed(row.key, "varchar"), row.startedBy);
            } else {
                Collections.addAll(values, row.id, read);
            }
            if (change.entries.isEmpty()) {
                silentUpdates.add(values.toArray());
            } else {
                Collections.addAll(values, roundId, Entry.encode(change.entries));
                (read == 0 ? inserts : updates).add(values.toArray());
            }
        }
        return writes(INSERT_WITH_HISTORY, inserts)
                && writes(UPDATE_WITH_HISTORY, updates)
                && writes(UPDATE, silentUpdates);
    }

    private boolean writes(String sql, List<@Nullable Object[]> rows) {
        return Arrays.stream(database.batch(sql, rows)).allMatch(count -> count == 1);
    }

    private static List<Object> changingColumns(Instance row) {
        List<Object> values = new ArrayList<>(27);
        Collections.addAll(
                values,
                row.revision,
                row.historySize,
                typed(row.endedAt, "timestamptz"),
                typed(row.dueAt, "timestamptz"),
                typed(row.purgeAt, "timestamptz"),
                row.version,
                row.unread,
                row.careful,
                row.setbacks,
                row.awaited,
                row.status,
                typed(row.setback, "varchar"),
                typed(row.errorType, "varchar"),
                typed(row.error, "bytea"),
                typed(row.steps, "_varchar"),
                typed(row.labels, "_varchar"),
                row.state,
                row.movedAt);
        return values;
    }
}
