package dev.lockstep.benchmarks.workloads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Many waiting branches of one instance are answered at once. Each must count once, and what follows run once. */
public final class FanIn implements Benchmark {
    private static final int SENDERS = 32;

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        int most = setting.options().size(1000);
        try (var database = server.monitor()) {
            Business.emptyTable(database);
            server.deploy("fan-in");
            // To warm up.
            measure(server, database, most / 2);
            table.row(most / 10 + " branches", measure(server, database, most / 10));
            table.row(most + " branches", measure(server, database, most));
        }
    }

    private static Figures measure(Server server, Monitor database, int branches) throws Exception {
        Business.emptyTable(database);
        String key = UUID.randomUUID().toString();
        JsonNode started;
        try (var rest = server.rest()) {
            started = rest.start("fan-in", key, Map.of("count", branches));
        }
        long state = ForEach.stateBytes(database, key);
        long wal = database.walBytes();
        long commits = database.commits();
        long begin = System.nanoTime();
        answerAll(server, key, branches);
        try (var rest = server.rest()) {
            JsonNode ended = rest.awaitCompleted(started, Duration.ofMinutes(2));
            double nanos = System.nanoTime() - begin;
            Check.equal(
                    "The sum of the answers",
                    branches * (branches + 1) / 2,
                    ended.at("/output/sum").asInt());
            Check.equal("Rows written after the join", 1L, database.number("select count(*) from business"));
            return new Figures()
                    .with("seconds", nanos / 1e9)
                    .with("ms per answer", nanos / 1e6 / branches)
                    .with("WAL B per answer", (database.walBytes() - wal) / (double) branches)
                    .with("commits", (double) (database.commits() - commits))
                    .with("largest state B", (double) state);
        }
    }

    private static void answerAll(Server server, String key, int branches) throws Exception {
        var next = new AtomicInteger();
        Callable<Boolean> sender = () -> {
            try (var rest = server.rest()) {
                for (int n = next.incrementAndGet(); n <= branches; n = next.incrementAndGet()) {
                    rest.post("/api/messages", Map.of("name", "answer", "workflow", "fan-in", "key", key, "body", n))
                            .expectSuccess();
                }
            }
            return true;
        };
        var threads = Executors.newCachedThreadPool();
        try {
            for (var sent : threads.invokeAll(Collections.nCopies(SENDERS, sender))) {
                sent.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
