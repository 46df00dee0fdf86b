package dev.lockstep.runtime.requests;

import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The recorded requests, and what became of them. */
@ApplicationScoped
public class RequestStore implements Chore {
    private static final Duration KEPT = Duration.ofHours(24);
    private static final int PURGE_BATCH = 1000;

    /** @param behind an earlier request to its address is still queued, so it has only been put off */
    record Due(UUID id, Instant acceptedAt, int attempts, int unanswered, boolean behind) {}

    @Inject
    Database database;

    @Inject
    EngineClock clock;

    /** Commits by itself, and takes no lock. */
    UUID add(Request request) {
        UUID id = Ids.next();
        Instant now = clock.now();
        database.update(
                "insert into lockstep.request (id, accepted_at, due_at, address, content) values (?, ?, ?, ?, ?)",
                id,
                now,
                now,
                Columns.typed(request.address(), "bytea"),
                request.encode());
        return id;
    }

    /** As JSON. */
    public byte[] fate(String id) {
        byte[] fate = database.first("""
                select id, accepted_at, attempts, setback, case when final_at <= ? then fate end as fate
                from lockstep.request where id = ?
                """, RequestStore::fate, clock.now(), Columns.typed(Ids.parse(id), "uuid"));
        if (fate == null) {
            throw Refusal.notFound(
                    "No request has the id '%s'. A fate is kept for %d hours.".formatted(id, KEPT.toHours()));
        }
        return fate;
    }

    /**
     * Takes due requests off the other nodes for a few seconds, which is how long those of a dead node wait. One that is
     * behind another is woken when that ends; should the two miss each other, it is looked at again by itself.
     */
    List<Due> claim(int limit) {
        return database.list(
                """
                with due as (
                    select id, exists (select from lockstep.request e
                                       where e.address = r.address and e.seq < r.seq and e.due_at is not null) as behind
                    from lockstep.request r where due_at <= now() order by due_at limit ? for update skip locked)
                update lockstep.request r
                set unanswered = unanswered + case when behind then 0 else 1 end,
                    due_at = now() + case when behind then least('1 min', greatest('1 s', (now() - accepted_at) / 2))
                                          else interval '3 s' end
                from due where r.id = due.id
                returning r.id, accepted_at, attempts, unanswered, behind
                """,
                row -> new Due(
                        row.getObject("id", UUID.class),
                        Objects.requireNonNull(Columns.instant(row, "accepted_at")),
                        row.getInt("attempts"),
                        row.getInt("unanswered"),
                        row.getBoolean("behind")),
                limit);
    }

    /** Null once it is done or has failed. Whoever ends a request holds this lock, so it ends once. */
    @Nullable
    Request lock(UUID id) {
        return database.first(
                "select content from lockstep.request where id = ? and due_at is not null for update",
                row -> Request.decode(row.getBytes(1)),
                id);
    }

    void setBack(UUID id, String reason, Instant until) {
        database.update("""
                update lockstep.request set due_at = ?, setback = ?, attempts = attempts + 1, unanswered = 0
                where id = ? and due_at is not null
                """, until, reason, id);
    }

    /** Ends a locked request, and wakes the next to its address. The fate is shown from the given time on. */
    void end(UUID id, Document fate, Instant finalAt) {
        database.update("""
                with ended as (
                    update lockstep.request set due_at = null, content = null, setback = null, fate = ?, final_at = ?
                    where id = ? returning address, seq)
                update lockstep.request set due_at = now()
                where id = (select n.id from ended, lateral (
                    select id from lockstep.request
                    where address = ended.address and seq > ended.seq and due_at is not null order by seq limit 1) n)
                  and due_at is not null
                """, Json.bytes(fate.toMap()), finalAt, id);
    }

    /** Replaces a fate that has not been shown yet, and shows it. */
    void revise(UUID id, Document fate) {
        Instant now = clock.now();
        database.update(
                "update lockstep.request set fate = ?, final_at = ? where id = ? and final_at > ?",
                Json.bytes(fate.toMap()),
                now,
                id,
                now);
    }

    static Document describe(UUID id, String status, @Nullable Instant acceptedAt) {
        return Document.of("id", id.toString()).and("status", status).and("acceptedAt", acceptedAt);
    }

    @Override
    public Duration period() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run() {
        int purged;
        do {
            purged = database.update("""
                    delete from lockstep.request where id = any (array(
                        select id from lockstep.request where final_at <= ? limit ? for update skip locked))
                    """, clock.now().minus(KEPT), PURGE_BATCH);
        } while (purged == PURGE_BATCH);
    }

    private static byte[] fate(ResultSet row) throws SQLException {
        byte[] fate = row.getBytes("fate");
        return fate != null
                ? fate
                : Json.bytes(describe(row.getObject("id", UUID.class), "queued", Columns.instant(row, "accepted_at"))
                        .and("attempts", row.getLong("attempts"))
                        .and("reason", row.getString("setback"))
                        .toMap());
    }
}
