package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Benchmark.Setting;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.runner.Options;
import dev.lockstep.benchmarks.runner.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * The workloads that every engine runs. An engine runs all of them before the next begins, so that its JVM is warmed
 * only once: the first table that is asked for has them all measured.
 */
public final class Comparison {
    private record Outcome(Workload workload, Engine engine, Callable<Figures> figures) {}

    private final List<Outcome> outcomes = new ArrayList<>();
    private boolean measured;

    public void run(Workload workload, Setting setting, Table table) throws Exception {
        if (!measured) {
            measured = true;
            measureServer(setting);
            for (Engine engine : Engine.values()) {
                if (engine.isPeer()) {
                    measurePeer(engine, setting);
                }
            }
        }
        Map<Engine, Figures> results = new EnumMap<>(Engine.class);
        for (Outcome outcome : outcomes) {
            Engine engine = outcome.engine();
            if (outcome.workload() == measuredAs(workload, engine)
                    && setting.engines().contains(engine)) {
                try {
                    Figures figures = Figures.parse(outcome.figures().call().toString());
                    results.put(engine, figures);
                    table.earlierRow(engine.label(), figures);
                } catch (Exception e) {
                    table.failed(engine.label(), e);
                }
            }
        }
        Bars.check(workload, results, table);
    }

    private void measureServer(Setting setting) {
        Options options = setting.options();
        List<Engine> engines = List.of(Engine.JAVA, Engine.REST, Engine.BARE);
        boolean cold = true;
        for (Engine engine : engines) {
            List<Workload> workloads = workloads(engine, setting);
            // Most of what REST runs is warm by then.
            for (Plan plan : cold ? warmUp(workloads, options) : plans(workloads, 0, options.warmUp / 4, options)) {
                cold = false;
                try {
                    OnServer.run(engine, plan, setting.server());
                } catch (Exception e) {
                    failed(plan.workload(), engine, e);
                }
            }
        }
        // By workload, so that REST is measured just before its baseline.
        for (Workload workload : Workload.COMPARED) {
            for (Engine engine : engines) {
                Workload own = measuredAs(workload, engine);
                if (isChosen(workload, engine, setting) && !isMeasured(own, engine)) {
                    measure(own, engine, setting, () -> OnServer.run(engine, options.plan(own), setting.server()));
                }
            }
        }
    }

    private void measurePeer(Engine peer, Setting setting) {
        List<Workload> left = new ArrayList<>(workloads(peer, setting));
        // A failure ends the JVM, so the workloads after it get another.
        while (!left.isEmpty()) {
            try (var database = setting.server().monitor();
                    var process = new PeerProcess(peer, setting)) {
                // What the engine before it left to write must not count against this one.
                database.execute("vacuum analyze");
                database.execute("checkpoint");
                process.run(warmUp(left, setting.options()));
                boolean alive = true;
                while (alive && !left.isEmpty()) {
                    Plan plan = setting.options().plan(left.remove(0));
                    alive = measure(plan.workload(), peer, setting, () -> process.run(List.of(plan)));
                }
            } catch (Exception e) {
                left.forEach(workload -> failed(workload, peer, e));
                return;
            }
        }
    }

    private boolean measure(Workload workload, Engine engine, Setting setting, Callable<Figures> run) {
        try {
            Figures figures = setting.profiler().watch(workload.label() + " " + engine.label(), !engine.isPeer(), run);
            Table.announce(workload.label(), engine.label(), figures);
            outcomes.add(new Outcome(workload, engine, () -> figures));
            return true;
        } catch (Exception e) {
            failed(workload, engine, e);
            return false;
        }
    }

    private boolean isMeasured(Workload workload, Engine engine) {
        return outcomes.stream().anyMatch(outcome -> outcome.workload() == workload && outcome.engine() == engine);
    }

    private void failed(Workload workload, Engine engine, Exception failure) {
        System.err.println(workload.label() + ", " + engine.label() + " FAILED: " + failure);
        outcomes.add(new Outcome(workload, engine, () -> {
            throw failure;
        }));
    }

    private static List<Plan> warmUp(List<Workload> workloads, Options options) {
        var plans = new ArrayList<>(plans(workloads, options.jit, 0, options));
        plans.addAll(plans(workloads, 0, options.warmUp, options));
        return plans;
    }

    /** Shares the seconds out among the workloads, and measures nothing. */
    private static List<Plan> plans(List<Workload> workloads, int jit, int warmUp, Options options) {
        List<Workload> distinct = workloads.stream()
                .filter(workload -> workload != Workload.TIMER_LATENESS || !workloads.contains(Workload.TIMERS))
                .toList();
        int n = distinct.size();
        return distinct.stream()
                .map(workload -> new Plan(workload, options.clients, (jit + n - 1) / n, (warmUp + n - 1) / n, 0, 0, 0))
                .toList();
    }

    private static List<Workload> workloads(Engine engine, Setting setting) {
        return Workload.COMPARED.stream()
                .filter(workload -> isChosen(workload, engine, setting))
                .map(workload -> measuredAs(workload, engine))
                .distinct()
                .toList();
    }

    private static boolean isChosen(Workload workload, Engine engine, Setting setting) {
        boolean able = switch (engine) {
            // The end of background work is signalled within the server, where a REST client cannot see it.
            case REST -> workload.calls() > 0 && workload != Workload.TWO_STEP_BEAN;
            case BARE -> workload.plain() == Workload.STRAIGHT;
            default -> true;
        };
        return able
                && setting.chosen().getOrDefault(workload.label(), List.of()).contains(engine);
    }

    private static Workload measuredAs(Workload workload, Engine engine) {
        if (engine == Engine.BARE && workload.plain() == Workload.STRAIGHT) {
            return Workload.BARE_INSERT;
        }
        return engine.isPeer() ? workload.plain() : workload;
    }
}
