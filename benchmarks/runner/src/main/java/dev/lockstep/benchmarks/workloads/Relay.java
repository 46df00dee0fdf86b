package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.runner.Options;
import dev.lockstep.benchmarks.runner.Ratio;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;

/** From a queue to a row and another queue under XA: by a workflow, and by a hand-written message-driven bean. */
public final class Relay implements Benchmark {
    /** Well within what a queue holds before the broker pages it. */
    private static final int LARGEST_BACKLOG = 40_000;

    private static final String WORKFLOW = "relay";

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        OnServer.prepare(server);
        server.deploy(WORKFLOW);
        Options options = setting.options();
        boolean compared = setting.engines().contains(Engine.MDB);

        Figures byHand = null;
        if (compared) {
            var mdb = new Feed(setting, "mdb");
            mdb.warmUp(options.warmUp);
            byHand = mdb.measure();
            table.row(Engine.MDB.label(), byHand);
        }

        var lockstep = new Feed(setting, WORKFLOW);
        // The bean has warmed the broker and the transaction manager.
        lockstep.warmUp(compared ? options.warmUp / 2 : options.warmUp);
        Figures clean = lockstep.measure();
        Histories.check(server, WORKFLOW, Map.of("create", 1, "send", 1));
        table.row("lockstep", clean);
        table.atMost("idle latency at p50, in ms", clean.get(Figures.P50), 15);
        double rate = clean.get(Figures.RATE);
        if (byHand != null) {
            table.ratio(new Ratio(WORKFLOW, rate, Engine.MDB.label(), byHand.get(Figures.RATE), 4, 8));
        }

        Figures poisoned = lockstep.measurePoisoned();
        table.row("lockstep, 1% poisoned", poisoned);
        table.atLeast("% of the rate that is kept with poison", 100 * poisoned.get(Figures.RATE) / rate, 50);
        lockstep.checkRecords();
    }

    /** Sizes each backlog to last as long as a measurement should. */
    private static final class Feed {
        private final Setting setting;
        private final Options options;
        private final String name;
        private double rate = 200;
        private long innocent;
        private long poison;

        Feed(Setting setting, String name) {
            this.setting = setting;
            this.name = name;
            options = setting.options();
        }

        void warmUp(int seconds) throws IOException {
            Instant end = Instant.now().plusSeconds(seconds);
            do {
                backlog(Math.min(2, options.measure), 0);
            } while (Instant.now().isBefore(end));
        }

        Figures measure() throws Exception {
            Figures figures = setting.profiler()
                    .watch(name, true, () -> Figures.repeat(options.repeats, () -> backlog(options.measure, 0)));
            int samples = options.size(100);
            Figures idle = Figures.repeat(options.repeats, () -> load("latency", samples, 0));
            return figures.with(Figures.P50, idle.get(Figures.P50)).with(Figures.P99, idle.get(Figures.P99));
        }

        Figures measurePoisoned() throws Exception {
            // To warm up what handles failures.
            backlog(1, 1);
            return setting.profiler()
                    .watch(
                            name + " poisoned",
                            true,
                            () -> Figures.repeat(options.repeats, () -> backlog(options.measure, 1)));
        }

        /** Poison is a dead letter after its last attempt, some 20 s after its first. */
        void checkRecords() throws Exception {
            String letters = "select count(*) from lockstep.dead_letter where queue = 'relay.in'";
            try (var database = setting.server().monitor()) {
                Instant end = Instant.now().plusSeconds(90);
                while (database.number(letters) < poison && Instant.now().isBefore(end)) {
                    Thread.sleep(200);
                }
                Check.equal("Dead letters", poison, database.number(letters));
                Check.equal(
                        "Innocent dead letters",
                        0L,
                        database.number(letters + " and position(? in encode(body, 'escape')) = 0", Business.TAKEN));
                Check.equal(
                        "Completed instances",
                        innocent,
                        database.number(
                                "select count(*) from lockstep.instance where workflow = ? and status = 'completed'",
                                WORKFLOW));
            }
        }

        private Figures backlog(int seconds, int percentPoisoned) throws IOException {
            int messages = (int) Math.max(100, Math.min(LARGEST_BACKLOG, rate * seconds));
            Figures figures = load("backlog", messages, messages * percentPoisoned / 100);
            rate = figures.get(Figures.RATE);
            return figures;
        }

        private Figures load(String kind, int messages, int poisoned) throws IOException {
            innocent += messages - poisoned;
            poison += poisoned;
            try (var rest = setting.server().rest()) {
                String path = "/benchmarks/relay/%s?name=%s&messages=%d&poisoned=%d"
                        .formatted(kind, name, messages, poisoned);
                return Figures.parse(rest.post(path, Map.of()).expectSuccess());
            }
        }
    }
}
