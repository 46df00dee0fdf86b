package dev.lockstep.benchmarks.driver;

import java.time.Duration;
import java.time.Instant;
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

    /** How long it takes to start a burst of timers, with some to spare. */
    private Duration lead = Duration.ZERO;

    public Driver(Plan plan, Contender engine, Monitor database, ExecutorService threads) {
        this.plan = plan;
        this.engine = engine;
        this.database = database;
        clients = new Clients(engine, plan.workload(), threads);
    }

    /** The medians of the repeats, and how far their rates lay apart. Empty for a plan that only warms up. */
    public Figures run() throws Exception {
        Business.emptyTable(database);
        long completedBefore = completed();
        long countedBefore = engine.countedToTen();

        clients.closedLoop(1, plan.jit());
        clients.closedLoop(plan.clients(), plan.warmUp() / 2.0);
        if (plan.warmUp() > 0) {
            // Plans that were made for empty tables would be unfair to any engine.
            database.execute("analyze");
        }
        clients.closedLoop(plan.clients(), plan.warmUp() / 2.0);
        Figures figures = plan.repeats() == 0 ? new Figures() : Figures.repeat(plan.repeats(), this::measureOnce);

        check(completedBefore, countedBefore);
        return figures;
    }

    private Figures measureOnce() throws Exception {
        return switch (plan.workload()) {
            case TIMERS -> measureBurst();
            case TIMER_LATENESS -> measure(Instant::now, () -> clients.singleTimers(plan.timers() / 100));
            default -> measure(Instant::now, () -> clients.closedLoop(plan.clients(), plan.measure()));
        };
    }

    private Figures measureBurst() throws Exception {
        if (lead.isZero()) {
            // A tenth of the burst tells how far ahead the due moment must lie.
            Instant begin = Instant.now();
            var trial = clients.startTimers(plan.clients(), plan.timers() / 10, begin.plusSeconds(3));
            lead = Duration.between(begin, Instant.now()).multipliedBy(11).plusSeconds(3);
            clients.finishAll(trial);
        }
        for (int attempt = 0; attempt < 3; attempt++) {
            Instant begin = Instant.now();
            Instant due = begin.plus(lead);
            var burst = clients.startTimers(plan.clients(), plan.timers(), due);
            database.execute("analyze");
            lead = Duration.between(begin, Instant.now())
                    .multipliedBy(6)
                    .dividedBy(5)
                    .plusMillis(1500);
            long spare = Duration.between(Instant.now(), due).toMillis() - 500;
            if (spare > 0) {
                Thread.sleep(spare);
                return measure(() -> due, () -> clients.finishAll(burst));
            }
            clients.finishAll(burst);
        }
        throw new IllegalStateException("The timers fell due before all had been started, three times.");
    }

    private Figures measure(Supplier<Instant> start, Callable<List<Double>> load) throws Exception {
        Usage before = usage();
        Instant begin = start.get();
        List<Double> latencies = load.call();
        double seconds = Duration.between(begin, Instant.now()).toNanos() / 1e9;
        Usage after = usage();
        var figures =
                new Figures().with(Figures.RATE, latencies.size() / seconds).withLatencies(latencies);
        return after.addCostSince(before, latencies.size(), figures);
    }

    private void check(long completedBefore, long countedBefore) throws Exception {
        long instances = clients.started();
        Workload workload = plan.workload();
        Check.equal(
                "Completed instances", workload == Workload.BARE_INSERT ? 0 : instances, completed() - completedBefore);
        Check.equal("Business rows", instances * workload.rows, database.number("select count(*) from business"));
        Check.equal(
                "Updated rows",
                workload.plain() == Workload.TWO_STEP ? instances : 0,
                database.number("select count(*) from business where status = 'done'"));
        Check.equal(
                "Counters at ten",
                workload.plain() == Workload.STRAIGHT ? instances : 0,
                engine.countedToTen() - countedBefore);
    }

    private Usage usage() throws Exception {
        return Usage.read(database, engine.process(), engine.tables());
    }

    private long completed() throws Exception {
        return database.number(engine.tables().countCompleted());
    }
}
