package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Load without a pause, to show whether dead rows slow the engine down. Each instance waits for a message under a timeout
 * that never comes, and then for a timer that does.
 */
public final class Endurance implements Benchmark {
    private static final String WORKFLOW = "endurance";
    private static final int COMPARED_MINUTES = 5;

    private final AtomicLong started = new AtomicLong();
    private final AtomicBoolean over = new AtomicBoolean();

    @Override
    public void run(Setting setting, Table table) throws Exception {
        int minutes = Integer.parseInt(System.getenv().getOrDefault("ENDURANCE_MINUTES", "30"));
        if (minutes < 2) {
            throw new IllegalArgumentException("ENDURANCE_MINUTES must be 2 or more.");
        }
        Server server = setting.server();
        server.deploy(WORKFLOW);
        var threads = Executors.newCachedThreadPool();
        List<Future<Boolean>> clients = new ArrayList<>();
        List<Double> rates = new ArrayList<>();
        try (var database = server.monitor()) {
            for (int i = 0; i < setting.options().clients; i++) {
                clients.add(threads.submit(() -> load(server)));
            }
            Thread.sleep(setting.options().warmUp * 1000L);
            for (int minute = 1; minute <= minutes && clients.stream().noneMatch(Future::isDone); minute++) {
                Figures figures = watch(database, setting.options().size(60_000));
                table.row("minute " + minute, figures);
                rates.add(figures.get(Figures.RATE));
            }
            over.set(true);
            for (var client : clients) {
                client.get();
            }
            checkAllCompleted(database);
        } finally {
            over.set(true);
            threads.shutdown();
        }
        int n = Math.min(COMPARED_MINUTES, minutes / 2);
        table.atLeast(
                "the rate of the last %d minutes over that of the first".formatted(n),
                sum(rates.subList(minutes - n, minutes)) / sum(rates.subList(0, n)),
                0.9);
    }

    private boolean load(Server server) throws Exception {
        String prefix = UUID.randomUUID().toString().substring(0, 8);
        try (var rest = server.rest()) {
            while (!over.get()) {
                String key = prefix + "-" + started.incrementAndGet();
                rest.start(WORKFLOW, key, Map.of());
                rest.post("/api/messages", Map.of("name", "go", "workflow", WORKFLOW, "key", key))
                        .expectSuccess();
            }
        }
        return true;
    }

    /** The rate leaves out what piles up behind the clients, so timers that fall behind count against it. */
    private Figures watch(Monitor database, int millis) throws Exception {
        long before = started.get() - due(database);
        long begin = System.nanoTime();
        Thread.sleep(millis);
        long due = due(database);
        return new Figures()
                .with(Figures.RATE, (started.get() - due - before) * 1e9 / (System.nanoTime() - begin))
                .with("due", (double) due)
                .with("dead rows", total(database, "n_dead_tup"))
                .with("autovacuums", total(database, "autovacuum_count"))
                .with("instance MB", database.number("select pg_table_size('lockstep.instance')") / 1e6)
                .with("its indexes MB", database.number("select pg_indexes_size('lockstep.instance')") / 1e6)
                .with("due index MB", database.number("select pg_relation_size('lockstep.instance_due')") / 1e6)
                .with("history MB", database.number("select pg_total_relation_size('lockstep.history')") / 1e6)
                .with("all MB", total(database, "pg_total_relation_size(relid)") / 1e6);
    }

    private void checkAllCompleted(Monitor database) throws Exception {
        String count = "select count(*) from lockstep.instance where status = 'completed' and workflow = ?";
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        while (database.number(count, WORKFLOW) < started.get() && Instant.now().isBefore(deadline)) {
            Thread.sleep(200);
        }
        Check.equal("Completed instances", started.get(), database.number(count, WORKFLOW));
    }

    private static long due(Monitor database) throws SQLException {
        return database.number("select count(*) from lockstep.instance where due_at <= now()");
    }

    private static double total(Monitor database, String figure) throws SQLException {
        return (double)
                database.number("select sum(" + figure + ") from pg_stat_user_tables where schemaname = 'lockstep'");
    }

    private static double sum(List<Double> rates) {
        return rates.stream().mapToDouble(Double::doubleValue).sum();
    }
}
