package dev.lockstep.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Driver;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Benchmark.Setting;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.runner.Options;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executors;

/** The workloads that every engine runs, one engine after another. */
public final class Throughput {
    private boolean serverIsWarm;

    public void run(Workload workload, Setting setting, Table table) {
        var results = new EnumMap<Engine, Figures>(Engine.class);
        for (Engine engine : setting.engines()) {
            // The end of background work is signalled within the server, where a REST client cannot see it.
            if (engine == Engine.REST && calls(workload) == 0) {
                continue;
            }
            try {
                Figures figures = measure(workload, engine, setting);
                results.put(engine, figures);
                table.row(engine.label(), figures);
            } catch (Exception e) {
                table.failed(engine.label(), e);
            }
        }
        compare(workload, results, table);
        results.forEach((engine, figures) -> {
            if (!engine.isPeer()) {
                checkCosts(workload, engine, figures, table);
            }
        });
    }

    private Figures measure(Workload workload, Engine engine, Setting setting) throws Exception {
        Options options = setting.options();
        Server server = setting.server();
        int jit = engine.isPeer() || !serverIsWarm ? options.jit : 0;
        var plan = new Plan(
                workload, options.clients, jit, options.warmUp, options.measure, options.repeats, options.size(10_000));
        if (engine.isPeer()) {
            return PeerProcess.run(engine, plan, setting);
        }
        serverIsWarm = true;
        server.deployArchive();
        try (var database = server.monitor()) {
            Business.emptyTable(database);
        }
        server.deploy((workload.isTimer() ? Workload.TIMERS : workload).label());
        return engine == Engine.JAVA ? throughJava(plan, server) : throughRest(plan, server);
    }

    private static Figures throughJava(Plan plan, Server server) throws Exception {
        try (var rest = server.rest()) {
            byte[] words = String.join("\n", plan.words()).getBytes(UTF_8);
            return Figures.parse(
                    rest.post("/benchmarks/driver", "text/plain", words).expectSuccess());
        }
    }

    private static Figures throughRest(Plan plan, Server server) throws Exception {
        var threads = Executors.newCachedThreadPool();
        try (var database = server.monitor();
                var contender = new RestContender(server)) {
            return new Driver(plan, contender, database, threads).run();
        } finally {
            threads.shutdown();
        }
    }

    private static void compare(Workload workload, Map<Engine, Figures> results, Table table) {
        var bestPeer = results.entrySet().stream()
                .filter(result -> result.getKey().isPeer())
                .mapToDouble(result -> result.getValue().get(Figures.RATE))
                .max();
        // Single timers come at the driver's pace, whatever the engine.
        if (bestPeer.isEmpty() || workload == Workload.TIMER_LATENESS) {
            return;
        }
        results.forEach((engine, figures) -> {
            double ratio = figures.get(Figures.RATE) / bestPeer.getAsDouble();
            figures.with("x best peer", ratio);
            if (workload == Workload.TWO_STEP && !engine.isPeer()) {
                table.atLeast(engine.label() + ", rate over the best peer's", ratio, 1);
            }
        });
    }

    /** Counts are taken to one decimal place, because the server's own chores add a few in each second. */
    private static void checkCosts(Workload workload, Engine engine, Figures figures, Table table) {
        if (calls(workload) > 0) {
            double commits = figures.get(Figures.COMMITS) / calls(workload);
            table.atMost(engine.label() + ", commits per call", Math.rint(commits * 10) / 10, 1);
        }
        if (workload == Workload.TWO_STEP) {
            double statements = figures.get(Figures.STATEMENTS);
            table.atMost(engine.label() + ", statements on the engine's tables", Math.rint(statements * 10) / 10, 6);
            table.atMost(engine.label() + ", stored bytes", figures.get(Figures.STORED), 1500);
        }
    }

    /** The calls that take an instance to its end, or 0 if it ends in the background. */
    private static int calls(Workload workload) {
        return switch (workload) {
            case STRAIGHT -> 1;
            case TWO_STEP -> 2;
            default -> 0;
        };
    }
}
