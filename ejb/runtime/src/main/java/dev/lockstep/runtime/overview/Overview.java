package dev.lockstep.runtime.overview;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.instances.Cohort;
import dev.lockstep.runtime.instances.Errors;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Snapshots;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Threads;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Counts instances. Turns keep no counters, which they would all queue for. So where counting takes long the answer is
 * the last count, with its time, and asking sets off the next.
 */
@ApplicationScoped
public class Overview implements Chore {
    private Tally<Counts> counts;
    private Tally<Faults> faults;

    @Inject
    Database database;

    @Inject
    Snapshots snapshots;

    @Inject
    Threads threads;

    @Inject
    EngineClock clock;

    @PostConstruct
    @SuppressWarnings("NullAway.Init")
    void open() {
        counts = new Tally<>("Counting instances", () -> snapshots.byIndexes(this::count), Counts::total, threads);
        faults = new Tally<>("Grouping faults", () -> snapshots.byIndexes(this::groupFaults), Faults::total, threads);
    }

    public Counts counts() {
        return counts.get();
    }

    public Faults faults() {
        return faults.get();
    }

    /** So that the first to look finds a count, and one that is not very old. */
    @Override
    public void run() {
        counts.refresh();
        faults.refresh();
    }

    @Override
    public Duration period() {
        return Duration.ofMinutes(5);
    }

    private Counts count() {
        record Cell(String workflow, Status status, long count) {}
        Instant now = clock.now();
        Map<String, Map<Status, Long>> byWorkflow = new TreeMap<>();
        for (Cell cell : database.list(
                "select workflow, upper(status), count(*) from lockstep.instance group by status, workflow",
                row -> new Cell(row.getString(1), Status.valueOf(row.getString(2)), row.getLong(3)))) {
            byWorkflow
                    .computeIfAbsent(cell.workflow(), name -> new EnumMap<>(Status.class))
                    .put(cell.status(), cell.count());
        }
        return Objects.requireNonNull(database.first(
                "select (select count(*) from lockstep.instance where due_at < ?), (select count(*) from lockstep.dead_letter)",
                row -> new Counts(now, byWorkflow, row.getLong(1), row.getLong(2)),
                now.minus(Counts.GRACE)));
    }

    private Faults groupFaults() {
        record Ranked(Faults.Group group, long total) {}
        Instant now = clock.now();
        List<Ranked> ranked =
                database.list("""
                select c.*, newest.* from (
                    select status, workflow, version, place, count(*), sum(count(*)) over () as total
                    from lockstep.instance where status = 'faulted'
                    group by status, workflow, version, place
                    order by count(*) desc, workflow, version, place limit ?) c, lateral (
                    select id, steps, error_type, error from lockstep.instance
                    where status = c.status and workflow = c.workflow and version = c.version
                      and place <= c.place and place >= c.place
                    order by place desc, id desc limit 1) newest
                order by c.count desc, c.workflow, c.version, c.place
                """, row -> new Ranked(group(row), row.getLong("total")), Faults.MOST_GROUPS);
        return new Faults(
                now,
                ranked.stream().map(Ranked::group).toList(),
                ranked.isEmpty() ? 0 : ranked.get(0).total());
    }

    private static Faults.Group group(ResultSet row) throws SQLException {
        Cohort cohort = Cohort.read(row);
        List<String> steps = cohort.steps();
        WorkflowError error = Errors.decode(row.getBytes("error"));
        return new Faults.Group(
                cohort.group(),
                cohort.workflow(),
                cohort.version(),
                steps != null && steps.size() == 1 ? steps.get(0) : null,
                error.type(),
                error.message(),
                InstanceId.read(row, "id"),
                row.getLong("count"));
    }
}
