package dev.lockstep.benchmarks.driver;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Starts instances and waits for them. A latency is in milliseconds; a timer's is how late its step began. */
final class Clients {
    /** One engine's database may serve several runs, whose keys must differ. */
    private final String prefix = "%08x-".formatted(new Random().nextInt());

    private final AtomicLong started = new AtomicLong();
    private final Contender engine;
    private final Workload workload;
    private final ExecutorService threads;

    record Started(String key, Instant since, Contender.Pending pending) {}

    Clients(Contender engine, Workload workload, ExecutorService threads) {
        this.engine = engine;
        this.workload = workload;
        this.threads = threads;
    }

    long started() {
        return started.get();
    }

    /** Each client starts another instance whenever one of its own ends. */
    List<Double> closedLoop(int clients, double seconds) throws Exception {
        int inFlight = workload.isTimer() ? 32 : workload.isDurableSteps() ? 4 : 1;
        Instant end = Instant.now().plusMillis((long) (seconds * 1000));
        return inParallel(clients, () -> {
            var latencies = new ArrayList<Double>();
            var unfinished = new ArrayDeque<Started>();
            while (Instant.now().isBefore(end)) {
                unfinished.add(workload.isTimer() ? startTimer(Instant.now().plusMillis(50)) : start());
                if (unfinished.size() == inFlight) {
                    latencies.add(finish(unfinished.remove()));
                }
            }
            latencies.addAll(finishAll(List.copyOf(unfinished)));
            return latencies;
        });
    }

    List<Started> startTimers(int clients, int count, Instant due) throws Exception {
        var left = new AtomicInteger(count);
        return inParallel(clients, () -> {
            var timers = new ArrayList<Started>();
            while (left.getAndDecrement() > 0) {
                timers.add(startTimer(due));
            }
            return timers;
        });
    }

    /** The gaps vary, so that they cannot fall in step with an engine's polling. */
    List<Double> singleTimers(int count) throws Exception {
        var gaps = new Random(1);
        var timers = new ArrayList<Started>();
        for (int i = 0; i < count; i++) {
            timers.add(startTimer(Instant.now().plusSeconds(1)));
            Thread.sleep(25 + gaps.nextInt(50));
        }
        return finishAll(timers);
    }

    List<Double> finishAll(List<Started> instances) throws Exception {
        var latencies = new ArrayList<Double>();
        for (Started instance : instances) {
            latencies.add(finish(instance));
        }
        return latencies;
    }

    private Started start() throws Exception {
        String key = nextKey();
        return new Started(key, Instant.now(), engine.start(workload, key));
    }

    /** In whole milliseconds, which is all that some engines keep. */
    private Started startTimer(Instant time) throws Exception {
        String key = nextKey();
        Instant due = Instant.ofEpochMilli(time.toEpochMilli());
        return new Started(key, due, engine.startTimer(key, due));
    }

    private String nextKey() {
        return prefix + started.incrementAndGet();
    }

    private double finish(Started instance) throws Exception {
        instance.pending().await();
        Instant end = workload.isTimer() ? Business.firedAt(instance.key()) : Instant.now();
        return Duration.between(instance.since(), end).toNanos() / 1e6;
    }

    private <T> List<T> inParallel(int clients, Callable<List<T>> client) throws Exception {
        var all = new ArrayList<T>();
        for (var result : threads.invokeAll(Collections.nCopies(clients, client))) {
            all.addAll(result.get());
        }
        return all;
    }
}
