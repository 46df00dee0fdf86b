package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** A {@code created} trigger: how soon it starts an instance, how fast it drains a backlog, and what the writer pays. */
public final class RowTriggers implements Benchmark {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String INSTANCES = "select count(*) from lockstep.instance where workflow = 'row-trigger'";
    private static final String NEWEST = """
            select hashtextextended(id::text, 0) from lockstep.instance
            order by id desc limit 1
            """;

    @Override
    public void run(Setting setting, Table table) throws Exception {
        int rows = setting.options().size(100_000);
        int commits = setting.options().size(2000);
        try (var database = setting.server().monitor()) {
            database.execute("""
                    create table watched (id bigint generated always as identity primary key, subject text);
                    create table unwatched (like watched including all)
                    """);
            setting.server().deploy("row-trigger");
            // To warm up.
            drain(database, rows / 2);
            Figures drained = drain(database, rows);
            Figures latency = latency(database, setting.options().size(500));
            table.row("commit to instance", latency);
            table.row("backlog of " + rows, drained);
            table.row("writer, no trigger", writer(database, "unwatched", rows, commits));
            table.row("writer, trigger", writer(database, "watched", rows, commits));
            table.atMost("p99 ms from commit to instance", latency.get(Figures.P99), 100);
            table.atLeast("instances drained per s", drained.get(Figures.RATE), 2000);
        }
    }

    /** From the writer's commit until every instance has completed. */
    private static Figures drain(Monitor database, int rows) throws SQLException {
        insert(database, "watched", rows);
        long begin = System.nanoTime();
        awaitSettled(database);
        double seconds = (System.nanoTime() - begin) / 1e9;
        checkOneInstanceEach(database);
        return new Figures().with(Figures.RATE, rows / seconds);
    }

    /** From before the insert until its instance can be seen, so both commits are included. */
    private static Figures latency(Monitor database, int samples) throws SQLException {
        List<Double> millis = new ArrayList<>();
        // Uneven pauses, or the inserts would fall into step with the server's polling.
        var pauses = new Random(1);
        for (int i = 0; i < samples; i++) {
            LockSupport.parkNanos(pauses.nextLong(Duration.ofMillis(40).toNanos()));
            long before = database.number(NEWEST);
            long begin = System.nanoTime();
            insert(database, "watched", 1);
            await(Duration.ofMillis(1), () -> database.number(NEWEST) != before);
            millis.add((System.nanoTime() - begin) / 1e6);
        }
        awaitSettled(database);
        checkOneInstanceEach(database);
        return new Figures().withLatencies(millis);
    }

    /** The single commits share the machine with the instances that they start, as a real writer's would. */
    private static Figures writer(Monitor database, String table, int rows, int commits) throws SQLException {
        long wal = database.walBytes();
        long begin = System.nanoTime();
        database.execute("begin");
        insert(database, table, rows);
        double bulkNanos = System.nanoTime() - begin;
        double walBytes = database.walBytes() - wal;
        database.execute("rollback");

        begin = System.nanoTime();
        for (int i = 0; i < commits; i++) {
            insert(database, table, 1);
        }
        double singleNanos = System.nanoTime() - begin;
        awaitSettled(database);
        checkOneInstanceEach(database);
        return new Figures()
                .with("us per bulk row", bulkNanos / 1e3 / rows)
                .with("WAL B per row", walBytes / rows)
                .with("us per one-row commit", singleNanos / 1e3 / commits);
    }

    private static void insert(Monitor database, String table, int rows) throws SQLException {
        database.execute(
                "insert into %s (subject) select 'printer' from generate_series(1, %d)".formatted(table, rows));
    }

    /** One statement, so that an event cannot become an instance between its two questions. */
    private static void awaitSettled(Monitor database) throws SQLException {
        await(Duration.ofMillis(100), () -> database.number("""
                select (exists(select from lockstep_rows.event)
                        or exists(select from lockstep.instance where status in ('running', 'waiting') and workflow = 'row-trigger'))::int
                """) == 0);
    }

    private static void checkOneInstanceEach(Monitor database) throws SQLException {
        Check.equal("Instances", database.number("select count(*) from watched"), database.number(INSTANCES));
    }

    private interface Condition {
        boolean holds() throws SQLException;
    }

    private static void await(Duration interval, Condition condition) throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.holds()) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("Rows had no completed instance after " + PATIENCE.toSeconds() + " s.");
            }
            LockSupport.parkNanos(interval.toNanos());
        }
    }
}
