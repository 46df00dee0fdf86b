package dev.lockstep.benchmarks.workloads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Business;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Contender;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Workload;
import dev.lockstep.benchmarks.server.Rest;
import dev.lockstep.benchmarks.server.Server;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/** Lockstep through REST, or the bare endpoint, on connections that are kept open. */
final class RestContender implements Contender, AutoCloseable {
    private final Queue<Rest> idle = new ConcurrentLinkedQueue<>();
    private final LongAdder countedToTen = new LongAdder();
    private final Server server;

    RestContender(Server server) {
        this.server = server;
    }

    @Override
    public Pending start(Workload workload, String key) throws IOException {
        Rest free = idle.poll();
        Rest rest = free == null ? server.rest() : free;
        JsonNode instance = workload == Workload.BARE_INSERT
                ? rest.post("/benchmarks/bare/rows", Map.of("key", key, "input", Business.input()))
                        .json()
                : rest.start(workload.label(), key, Business.input());
        if (workload.plain() == Workload.TWO_STEP) {
            Check.equal(
                    "The status after the start",
                    "waiting",
                    instance.path("status").asText());
            instance = rest.post("/api/messages", Map.of("name", "go", "workflow", workload.label(), "key", key))
                    .json();
        }
        Check.equal(
                "The status at the end", "completed", instance.path("status").asText());
        if (instance.path("variables").path("counter").asInt() == Workload.STEPS) {
            countedToTen.increment();
        }
        idle.add(rest);
        return Pending.DONE;
    }

    @Override
    public Pending startTimer(String key, Instant due) {
        throw new IllegalArgumentException("Timers are measured through Java.");
    }

    @Override
    public EngineTables tables() {
        return EngineTables.LOCKSTEP;
    }

    @Override
    public long countedToTen() {
        return countedToTen.sum();
    }

    @Override
    public ProcessHandle process() {
        return server.wildfly();
    }

    @Override
    public void close() throws IOException {
        for (Rest rest : idle) {
            rest.close();
        }
    }
}
