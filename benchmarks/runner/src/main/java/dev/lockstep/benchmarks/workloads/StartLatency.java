package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Single starts of {@code straight} through REST, on a server that does nothing else. Batching must not delay them. */
public final class StartLatency implements Benchmark {

    @Override
    public void run(Setting setting, Table table) throws Exception {
        OnServer.prepare(setting.server());
        setting.server().deploy(Workload.STRAIGHT.label());
        try (var rest = new RestContender(setting.server())) {
            Instant warm = Instant.now().plusSeconds(setting.options().settle);
            while (Instant.now().isBefore(warm)) {
                start(rest);
            }
            var pauses = new Random(1);
            Figures figures = Figures.repeat(setting.options().repeats, () -> {
                List<Double> millis = new ArrayList<>();
                while (millis.size() < setting.options().size(100)) {
                    Thread.sleep(10 + pauses.nextInt(20));
                    millis.add(start(rest));
                }
                return new Figures().withLatencies(millis);
            });
            table.row("lockstep rest", figures);
            table.atMost("p50 ms", figures.get(Figures.P50), 5);
        }
    }

    private static double start(RestContender rest) throws Exception {
        String key = UUID.randomUUID().toString();
        long begin = System.nanoTime();
        rest.start(Workload.STRAIGHT, key).await();
        return (System.nanoTime() - begin) / 1e6;
    }
}
