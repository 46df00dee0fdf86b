package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.runner.Ratio;
import dev.lockstep.benchmarks.runner.Table;
import java.util.Comparator;
import java.util.Map;

/** What Lockstep must reach in a {@link Comparison}. */
final class Bars {
    private record Target(double bar, double goal) {}

    private static final Map<Workload, Target> TIMES_THE_BEST_PEER = Map.of(
            Workload.STRAIGHT, new Target(2, 3),
            Workload.TWO_STEP, new Target(3, 5),
            Workload.DURABLE_STEPS, new Target(4, 10),
            Workload.DURABLE_STEPS_BEAN, new Target(1.2, 2),
            Workload.TIMERS, new Target(4, 5));

    private Bars() {}

    static void check(Workload workload, Map<Engine, Figures> results, Table table) {
        results.entrySet().stream()
                .filter(result -> result.getKey().isPeer())
                .max(Comparator.comparingDouble(result -> result.getValue().get(Figures.RATE)))
                .ifPresent(best -> compare(workload, results, best.getKey(), rate(best.getValue()), table));
        Figures java = results.get(Engine.JAVA);
        Figures rest = results.get(Engine.REST);
        Figures bare = results.get(Engine.BARE);
        if (rest != null && bare != null) {
            table.atLeast("lockstep rest, % of the bare endpoint's rate", 100 * rate(rest) / rate(bare), 60);
        }
        if (java != null && workload == Workload.TIMER_LATENESS) {
            table.atMost("lateness at p50, in ms", java.get(Figures.P50), 5);
            table.atMost("lateness at p99, in ms", java.get(Figures.P99), 25);
        }
        results.forEach((engine, figures) -> {
            if (engine == Engine.JAVA || engine == Engine.REST) {
                checkCosts(workload, engine, figures, table);
            }
        });
    }

    private static void compare(
            Workload workload, Map<Engine, Figures> results, Engine peer, double peerRate, Table table) {
        Target target = TIMES_THE_BEST_PEER.get(workload);
        // Single timers come at the driver's pace, whatever the engine.
        if (workload == Workload.TIMER_LATENESS) {
            return;
        }
        results.forEach((engine, figures) -> {
            double rate = rate(figures);
            figures.with("x best peer", rate / peerRate);
            if (engine == Engine.JAVA && target != null) {
                table.ratio(new Ratio(workload.label(), rate, peer.label(), peerRate, target.bar(), target.goal()));
            } else if (engine == Engine.REST && workload == Workload.TWO_STEP) {
                table.atLeast(engine.label() + ", rate over the best peer's", rate / peerRate, 1);
            }
        });
    }

    /** Counts are taken to one decimal place, because the server's own chores add a few in each second. */
    private static void checkCosts(Workload workload, Engine engine, Figures figures, Table table) {
        if (workload.calls() > 0) {
            double commits = figures.get(Figures.COMMITS) / workload.calls();
            table.atMost(engine.label() + ", commits per call", Math.rint(commits * 10) / 10, 1);
        }
        if (workload.plain() == Workload.TWO_STEP) {
            double statements = figures.get(Figures.STATEMENTS);
            table.atMost(engine.label() + ", statements on the engine's tables", Math.rint(statements * 10) / 10, 6);
            table.atMost(engine.label() + ", stored bytes", figures.get(Figures.STORED), 1500);
        }
    }

    private static double rate(Figures figures) {
        return figures.get(Figures.RATE);
    }
}
