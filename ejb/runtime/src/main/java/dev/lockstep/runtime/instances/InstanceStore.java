package dev.lockstep.runtime.instances;

import static dev.lockstep.runtime.storage.RowsStatement.Type.ID;
import static dev.lockstep.runtime.storage.RowsStatement.Type.TEXT;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Preamble;
import dev.lockstep.runtime.storage.RowsStatement;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Locks and loads instances. Every turn comes through here, so each of these is one whole statement. */
@ApplicationScoped
public class InstanceStore {
    private static final String SELECT = """
            select i.*, exists (select from lockstep.notice n where n.instance_id = i.id) as noticed
            from lockstep.instance i
            """;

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
}
