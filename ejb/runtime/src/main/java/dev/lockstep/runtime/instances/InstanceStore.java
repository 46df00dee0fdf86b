package dev.lockstep.runtime.instances;

import static dev.lockstep.runtime.storage.RowsStatement.Type.BIGINT;
import static dev.lockstep.runtime.storage.RowsStatement.Type.BOOLEAN;
import static dev.lockstep.runtime.storage.RowsStatement.Type.BYTES;
import static dev.lockstep.runtime.storage.RowsStatement.Type.ID;
import static dev.lockstep.runtime.storage.RowsStatement.Type.INTEGER;
import static dev.lockstep.runtime.storage.RowsStatement.Type.SMALLINT;
import static dev.lockstep.runtime.storage.RowsStatement.Type.TEXT;
import static dev.lockstep.runtime.storage.RowsStatement.Type.TEXTS;
import static dev.lockstep.runtime.storage.RowsStatement.Type.TIME;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Preamble;
import dev.lockstep.runtime.storage.RowsStatement;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Locks, loads and saves instances. Every turn comes through here, so each of these is one whole statement. */
@ApplicationScoped
public class InstanceStore {
    private static final String SELECT = """
            select i.*, exists (select from lockstep.notice n where n.instance_id = i.id) as noticed
            from lockstep.instance i
            """;

    /** New and changed instances alike. It needs no plan for finding rows, so none can go stale as the table grows. */
    private static final RowsStatement SAVE = new RowsStatement(
            """
            with given (id, parent_id, started_at, depth, workflow, key, started_by,
                        revision, moved_at, history_size, ended_at, due_at, purge_at, version, unread, careful, setbacks,
                        awaited, status, setback, error_type, error, steps, place, labels, state, round_id, entries) as (%s),
            recorded as (
                insert into lockstep.history (instance_id, last_seq, round_id, entries)
                select id, history_size, round_id, entries from given where entries is not null)
            insert into lockstep.instance as stored (
                id, parent_id, started_at, depth, workflow, key, started_by,
                revision, moved_at, history_size, ended_at, due_at, purge_at, version, unread, careful, setbacks,
                awaited, status, setback, error_type, error, steps, place, labels, state)
            select id, parent_id, started_at, depth, workflow, key, started_by,
                revision, moved_at, history_size, ended_at, due_at, purge_at, version, unread, careful, setbacks,
                awaited, status, setback, error_type, error, steps, place, labels, state
            from given
            on conflict (id) do update set
                (revision, moved_at, history_size, ended_at, due_at, purge_at, version, unread, careful, setbacks,
                 awaited, status, setback, error_type, error, steps, place, labels, state) =
                (excluded.revision, excluded.moved_at, excluded.history_size, excluded.ended_at, excluded.due_at,
                 excluded.purge_at, excluded.version, excluded.unread, excluded.careful, excluded.setbacks,
                 excluded.awaited, excluded.status, excluded.setback, excluded.error_type, excluded.error,
                 excluded.steps, excluded.place, excluded.labels, excluded.state)
            where stored.revision = excluded.revision - 1
            returning true
            """,
            List.of(
                    ID, ID, TIME, SMALLINT, TEXT, TEXT, TEXT, BIGINT, BIGINT, BIGINT, TIME, TIME, TIME, INTEGER,
                    INTEGER, SMALLINT, SMALLINT, BOOLEAN, TEXT, TEXT, TEXT, BYTES, TEXTS, BIGINT, TEXTS, BYTES, BIGINT,
                    BYTES));

    private static final RowsStatement LOCK_BY_KEY = new RowsStatement("""
            select found.* from (%s) given (workflow, key), lateral (
            """ + SELECT + """
                where id = (select instance_id from lockstep.business_key k
                            where k.workflow = given.workflow and k.key = given.key)
                for update skip locked) found
            """, List.of(TEXT, TEXT));

    private static final RowsStatement LOCK_BY_ID = new RowsStatement("""
            select found.* from (%s) given (id), lateral (
            """ + SELECT + """
                where id = given.id for update skip locked) found
            """, List.of(ID));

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

    /** The instances with these keys that no other transaction holds. */
    public List<Instance> tryLockAll(List<Address.Key> keys, Preamble preamble) {
        return LOCK_BY_KEY.list(
                database,
                preamble,
                Instance::new,
                keys.stream()
                        .map(key -> new @Nullable Object[] {key.workflow(), key.key()})
                        .toList());
    }

    /** False if the instance has left that revision, or another transaction holds it. */
    public boolean tryLockAt(InstanceId id, long revision) {
        return database.exists(
                "select from lockstep.instance where id = ? and revision = ? for update skip locked", id, revision);
    }

    /** Those that no other transaction holds, in the order given. It waits for none, so no order can deadlock. */
    public List<Instance> tryLock(Collection<InstanceId> ids, Preamble preamble) {
        return LOCK_BY_ID.list(
                database,
                preamble,
                Instance::new,
                ids.stream().map(id -> new @Nullable Object[] {id}).toList());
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

    /**
     * Writes the instances, which must be new or locked, and their new history. Yields false if one has been changed
     * since it was read.
     */
    public boolean save(List<Journal> changes, long roundId) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Journal change : changes) {
            Instance row = change.instance;
            row.revision++;
            rows.add(new @Nullable Object[] {
                row.id,
                row.parentId,
                row.startedAt,
                row.depth,
                row.workflow,
                row.key,
                row.startedBy,
                row.revision,
                row.movedAt,
                row.historySize,
                row.endedAt,
                row.dueAt,
                row.purgeAt,
                row.version,
                row.unread,
                row.careful,
                row.setbacks,
                row.awaited,
                row.status,
                row.setback,
                row.errorType,
                row.error,
                row.steps,
                Cohort.place(row.steps, row.errorType),
                row.labels,
                row.state,
                roundId,
                change.entries.isEmpty() ? null : Entry.encode(change.entries)
            });
        }
        return SAVE.list(database, saved -> true, rows).size() == rows.size();
    }
}
