package dev.lockstep.benchmarks.workloads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.runner.Options;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** Throughput and boot before and after the database is filled, and then how fast lists and pages answer. */
public final class Scale implements Benchmark {
    private static final List<Workload> WORKLOADS = List.of(Workload.TWO_STEP, Workload.STRAIGHT);

    /** Two restarts of the same server differ by nearly this much. */
    private static final double BOOT_NOISE = 1.15;

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        Options options = setting.options();
        OnServer.prepare(server);
        server.deploy("scale");
        server.deploy("long-history");
        // Each side is measured after a restart and the same warm-up.
        double emptyBoot = restart("empty", server, table);
        Map<Workload, Double> empty = rates("empty", setting, table);

        int million = options.size(1_000_000);
        Clones ended = Clones.of(server, "end", million);
        fill(server, table, ended, Clones.of(server, "sleep", million), Clones.of(server, "fault", million / 10));
        String talkative = longHistory(server, million / 10);

        table.atMost("restart, full over empty", restart("full", server, table) / emptyBoot, BOOT_NOISE);
        rates("full", setting, table)
                .forEach((workload, rate) -> table.atLeast(
                        workload.label() + ", full over empty", rate / empty.getOrDefault(workload, 0.0), 0.8));
        try (var rest = server.rest()) {
            var readings = new Readings(rest, table);
            readings.searches(ended.original());
            readings.lists(talkative, million / 10);
            readings.pages(ended.original(), talkative);
        }
        long begin = System.nanoTime();
        server.checkInvariants();
        table.row("doctor", secondsSince(begin));
    }

    private static double restart(String label, Server server, Table table) throws Exception {
        try (var database = server.monitor()) {
            database.execute("checkpoint");
        }
        server.close();
        server.start();
        table.row("restart, " + label, new Figures().with("seconds", server.secondsToStart()));
        return server.secondsToStart();
    }

    private static Map<Workload, Double> rates(String label, Setting setting, Table table) throws Exception {
        Options options = setting.options();
        int n = WORKLOADS.size();
        for (Workload workload : WORKLOADS) {
            var warmUp = new Plan(workload, options.clients, options.jit / n, options.warmUp / n, 0, 0, 0);
            OnServer.run(Engine.JAVA, warmUp, setting.server());
        }
        Map<Workload, Double> rates = new EnumMap<>(Workload.class);
        for (Workload workload : WORKLOADS) {
            Figures all = OnServer.run(Engine.JAVA, options.plan(workload), setting.server());
            var shown = new Figures();
            List.of(Figures.RATE, Figures.P50, Figures.P99).forEach(name -> shown.with(name, all.get(name)));
            table.row(workload.label() + ", " + label, shown);
            rates.put(workload, all.get(Figures.RATE));
        }
        return rates;
    }

    private static void fill(Server server, Table table, Clones... sets) throws Exception {
        long begin = System.nanoTime();
        Instant now = Instant.now();
        List<Callable<Boolean>> storing = new ArrayList<>();
        for (Clones clones : sets) {
            storing.add(() -> {
                clones.store(server, now);
                return true;
            });
        }
        var threads = Executors.newCachedThreadPool();
        try (var database = server.monitor()) {
            for (var stored : threads.invokeAll(storing)) {
                stored.get();
            }
            // As autovacuum would have, over the time that so many take to come.
            database.execute("vacuum analyze");
        } finally {
            threads.shutdown();
        }
        table.row("filling", secondsSince(begin));
    }

    private static String longHistory(Server server, int entries) throws Exception {
        try (var rest = server.rest()) {
            JsonNode started = rest.start("long-history", "long", Map.of("count", entries));
            String id = rest.awaitCompleted(started, Duration.ofMinutes(2))
                    .path("id")
                    .asText();
            JsonNode last = rest.get("/api/instances/" + id + "/history?after=" + entries)
                    .json();
            Check.equal("The history is short", false, last.path("items").isEmpty());
            return id;
        }
    }

    private static Figures secondsSince(long nanos) {
        return new Figures().with("seconds", (System.nanoTime() - nanos) / 1e9);
    }
}
