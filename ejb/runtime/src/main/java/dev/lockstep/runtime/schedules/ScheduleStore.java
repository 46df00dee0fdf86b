package dev.lockstep.runtime.schedules;

import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Document;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The schedules, the instants that wait for an earlier one's instance, and those that never ran. */
@ApplicationScoped
public class ScheduleStore {
    private static final int KEPT_SKIPS = 1000;

    @Inject
    Database database;

    /** Those that are due by then, or have instants waiting. */
    List<Schedule> pending(Instant by) {
        return database.list("""
                select * from lockstep.schedule s
                where due_at <= ? or exists (select from lockstep.queued_instant where schedule_id = s.id)
                order by due_at
                """, Schedule::read, by);
    }

    List<Schedule> of(String workflow) {
        return database.list(
                "select * from lockstep.schedule where workflow = ? order by id", Schedule::read, workflow);
    }

    List<Schedule> lockAll(String workflow) {
        return database.list(
                "select * from lockstep.schedule where workflow = ? order by id for update", Schedule::read, workflow);
    }

    /** Null if another node is at it. */
    @Nullable
    Schedule tryLock(long id) {
        return database.first(
                "select * from lockstep.schedule where id = ? for update skip locked", Schedule::read, id);
    }

    void put(Deployed deployed, String identity, Instant handledThrough, @Nullable Instant dueAt) {
        database.update("""
                insert into lockstep.schedule (workflow, identity, version, handled_through, due_at) values (?, ?, ?, ?, ?)
                on conflict (workflow, identity) do update
                set version = excluded.version, handled_through = excluded.handled_through, due_at = excluded.due_at
                """, deployed.name(), identity, deployed.version(), handledThrough, dueAt);
    }

    void advance(Schedule schedule, Instant handledThrough, Instant dueAt, @Nullable InstanceId latest) {
        database.update(
                "update lockstep.schedule set handled_through = ?, due_at = ?, latest_id = ? where id = ?",
                handledThrough,
                dueAt,
                latest,
                schedule.id());
    }

    void remove(Schedule schedule) {
        database.update("delete from lockstep.schedule where id = ?", schedule.id());
    }

    void enqueue(Schedule schedule, Instant instant) {
        database.update(
                "insert into lockstep.queued_instant (schedule_id, instant) values (?, ?)", schedule.id(), instant);
    }

    /** Takes the oldest. */
    @Nullable
    Instant dequeue(Schedule schedule) {
        return database.first("""
                delete from lockstep.queued_instant
                where schedule_id = ? and instant = (select min(instant) from lockstep.queued_instant where schedule_id = ?)
                returning instant
                """, row -> instant(row, "instant"), schedule.id(), schedule.id());
    }

    long countQueued(Schedule schedule) {
        return database.list(
                        "select count(*) from lockstep.queued_instant where schedule_id = ?",
                        row -> row.getLong(1),
                        schedule.id())
                .get(0);
    }

    void skipQueued(Schedule schedule, String reason) {
        database.update("""
                with gone as (delete from lockstep.queued_instant where schedule_id = ? returning *)
                insert into lockstep.skipped_instants (schedule_id, first, last, reason)
                select schedule_id, min(instant), max(instant), ? from gone group by schedule_id
                """, schedule.id(), reason);
    }

    /** Records that no instant from the first to the last ran. */
    void skip(Schedule schedule, Instant first, Instant last, String reason) {
        database.update(
                "insert into lockstep.skipped_instants (schedule_id, first, last, reason) values (?, ?, ?, ?)",
                schedule.id(),
                first,
                last,
                reason);
        database.update("""
                delete from lockstep.skipped_instants where schedule_id = ? and first <= (
                    select first from lockstep.skipped_instants where schedule_id = ? order by first desc offset ? limit 1)
                """, schedule.id(), schedule.id(), KEPT_SKIPS);
    }

    /** Newest first. */
    List<Map<String, @Nullable Object>> skipped(Schedule schedule) {
        return database.list(
                "select * from lockstep.skipped_instants where schedule_id = ? order by first desc",
                row -> Document.of("first", instant(row, "first"))
                        .and("last", instant(row, "last"))
                        .and("reason", row.getString("reason"))
                        .toMap(),
                schedule.id());
    }

    private static Instant instant(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNull(Columns.instant(row, column));
    }
}
