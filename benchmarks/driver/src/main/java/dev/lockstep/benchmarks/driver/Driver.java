package dev.lockstep.benchmarks.driver;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/** Warms up, measures and checks one workload on one engine. */
public final class Driver {
    private final Plan plan;
    private final Contender engine;
    private final Monitor database;
    private final Clients clients;

    public Driver(Plan plan, Contender engine, Monitor database, ExecutorService threads) {
        this.plan = plan;
        this.engine = engine;
        this.database = database;
        clients = new Clients(engine, plan.workload(), threads);
    }

    /** The medians of the repeats, and how far their rates lay apart. */
    public Figures run() throws Exception {
        Business.emptyTable(database);
        long completedBefore = completed();
        long countedBefore = engine.countedToTen();

        clients.closedLoop(1, plan.jit());
        clients.closedLoop(plan.clients(), plan.warmUp() / 2.0);
        // Plans that were made for empty tables would be unfair to any engine.
        database.execute("analyze");
        clients.closedLoop(plan.clients(), plan.warmUp() / 2.0);
        var runs = new ArrayList<Figures>();
        for (int i = 0; i < plan.repeats(); i++) {
            runs.add(measureOnce());
        }

        check(completedBefore, countedBefore);
        var rates = runs.stream().mapToDouble(run -> run.get(Figures.RATE)).summaryStatistics();
        return Figures.median(runs).with("spread %", 100 * (rates.getMax() - rates.getMin()) / rates.getAverage());
    }

    private Figures measureOnce() throws Exception {
        return switch (plan.workload()) {
            case TIMERS -> measureBurst();
            case TIMER_LATENESS -> measure(Instant::now, () -> clients.singleTimers(plan.timers() / 50));
            default -> measure(Instant::now, () -> clients.closedLoop(plan.clients(), plan.measure()));
        };
    }

    private Figures measureBurst() throws Exception {
        // A tenth of the burst tells how far ahead the due moment must lie.
        Instant begin = Instant.now();
        var trial = clients.startTimers(plan.clients(), plan.timers() / 10, begin.plusSeconds(1));
        Duration lead = Duration.between(begin, Instant.now()).multipliedBy(13).plusSeconds(4);
        clients.finishAll(trial);

        Instant due = Instant.now().plus(lead);
        var burst = clients.startTimers(plan.clients(), plan.timers(), due);
        database.execute("analyze");
        long spare = Duration.between(Instant.now(), due).toMillis() - 500;
        Check.equal("All timers were started before they were due", true, spare > 0);
        Thread.sleep(spare);
        return measure(() -> due, () -> clients.finishAll(burst));
    }

    private Figures measure(Supplier<Instant> start, Callable<List<Double>> load) throws Exception {
        Usage before = Usage.read(database, engine);
        Instant begin = start.get();
        List<Double> latencies = load.call();
        double seconds = Duration.between(begin, Instant.now()).toNanos() / 1e9;
        Usage after = Usage.read(database, engine);
        var figures =
                new Figures().with(Figures.RATE, latencies.size() / seconds).withLatencies(latencies);
        return after.addCostSince(before, latencies.size(), figures);
    }

    private void check(long completedBefore, long countedBefore) throws Exception {
        long instances = clients.started();
        Workload workload = plan.workload();
        Check.equal("Completed instances", instances, completed() - completedBefore);
        Check.equal("Business rows", instances * workload.rows, database.number("select count(*) from business"));
        Check.equal(
                "Updated rows",
                workload == Workload.TWO_STEP ? instances : 0,
                database.number("select count(*) from business where status = 'done'"));
        Check.equal(
                "Counters at ten",
                workload == Workload.STRAIGHT ? instances : 0,
                engine.countedToTen() - countedBefore);
    }

    private long completed() throws Exception {
        return database.number(engine.tables().countCompleted());
    }
}
