package dev.lockstep.benchmarks.workloads;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** One long {@code forEach}. Ten times the items must cost about ten times as much, and keep no more state. */
public final class ForEach implements Benchmark {
    private static final String MICROS = "us per item";
    private static final String WAL = "WAL B per item";
    private static final String STATE = "largest state B";
    private static final String COMMITTING = "for-each-commit";

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        int most = setting.options().size(100_000);
        try (var database = server.monitor()) {
            Business.emptyTable(database);
            for (String workflow : List.of("for-each-compute", COMMITTING)) {
                server.deploy(workflow);
                // To warm up.
                measure(server, database, workflow, workflow.equals(COMMITTING) ? most / 20 : most);
                table.row(workflow + " " + most / 100, measure(server, database, workflow, most / 100));
                Figures tenth = measure(server, database, workflow, most / 10);
                table.row(workflow + " " + most / 10, tenth);
                Figures all = measure(server, database, workflow, most);
                table.row(workflow + " " + most, all);
                for (String figure : List.of(MICROS, WAL)) {
                    table.atMost(
                            workflow + ", " + figure + ", against twice a tenth's",
                            all.get(figure),
                            2 * tenth.get(figure));
                }
                table.atMost(workflow + ", " + STATE, all.get(STATE), 1000);
            }
        }
    }

    private static Figures measure(Server server, Monitor database, String workflow, int items) throws Exception {
        Business.emptyTable(database);
        String key = UUID.randomUUID().toString();
        var instance = new FutureTask<>(() -> complete(server, workflow, key, items));
        long wal = database.walBytes();
        long commits = database.commits();
        long state = 0;
        long parts = 0;
        long begin = System.nanoTime();
        new Thread(instance).start();
        while (!endsSoon(instance)) {
            state = Math.max(state, stateBytes(database, key));
            parts = Math.max(parts, partBytes(database, key));
        }
        double nanos = System.nanoTime() - begin;
        var figures = new Figures()
                .with("seconds", nanos / 1e9)
                .with(MICROS, nanos / 1e3 / items)
                .with(WAL, (database.walBytes() - wal) / (double) items)
                .with("commits", (double) (database.commits() - commits))
                .with(STATE, (double) Math.max(state, stateBytes(database, key)))
                .with("list B", (double) parts);
        Check.equal(
                "The sum",
                (long) items * (items - 1) / 2,
                instance.get().at("/output/sum").asLong());
        Check.equal("Rows", workflow.equals(COMMITTING) ? items : 0L, database.number("select count(*) from business"));
        Check.equal("Bytes of the list that are left at the end", 0L, partBytes(database, key));
        return figures;
    }

    private static JsonNode complete(Server server, String workflow, String key, int items) throws Exception {
        try (var rest = server.rest()) {
            return rest.awaitCompleted(rest.start(workflow, key, Map.of("count", items)), Duration.ofMinutes(10));
        }
    }

    private static boolean endsSoon(FutureTask<JsonNode> instance) throws Exception {
        try {
            instance.get(50, MILLISECONDS);
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        }
    }

    static long stateBytes(Monitor database, String key) throws Exception {
        return database.number(
                "select max(length(state)) from lockstep.instance where id = (select instance_id from lockstep.business_key where key = ?)",
                key);
    }

    private static long partBytes(Monitor database, String key) throws Exception {
        return database.number("""
                select sum(length(content)) from lockstep.state_part
                where instance_id = (select instance_id from lockstep.business_key where key = ?)
                """, key);
    }
}
