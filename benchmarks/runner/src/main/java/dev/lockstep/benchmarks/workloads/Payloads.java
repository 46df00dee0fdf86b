package dev.lockstep.benchmarks.workloads;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.EngineTables;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Usage;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** An instance takes a document, waits, and gives it back. Its cost must grow no faster than the document. */
public final class Payloads implements Benchmark {
    private static final String WORKFLOW = "payloads";

    /** A cost that is just linear would otherwise miss by noise, every other time. */
    private static final double NOISE = 1.2;

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        server.deploy(WORKFLOW);
        Figures smaller = null;
        int smallerKilobytes = 0;
        for (int kilobytes : List.of(1, 100, 1000)) {
            // To warm up.
            measure(server, kilobytes);
            Figures figures = Figures.repeat(setting.options().repeats, () -> measure(server, kilobytes));
            table.row(kilobytes + " KB", figures);
            if (smaller != null) {
                for (String cost : List.of(Figures.P50, Figures.CPU, Figures.STORED, Figures.WAL)) {
                    table.atMost(
                            "%s, at %d KB over that at %d KB".formatted(cost, kilobytes, smallerKilobytes),
                            figures.get(cost) / smaller.get(cost),
                            NOISE * kilobytes / smallerKilobytes);
                }
            }
            smaller = figures;
            smallerKilobytes = kilobytes;
        }
    }

    /** One client for a second. The document is random, so that it does not compress away. */
    private static Figures measure(Server server, int kilobytes) throws Exception {
        byte[] noise = new byte[kilobytes * 750];
        new Random(1).nextBytes(noise);
        String document = Base64.getEncoder().encodeToString(noise);
        List<Double> millis = new ArrayList<>();
        try (var rest = server.rest();
                var database = server.monitor()) {
            Usage before = Usage.read(database, server.wildfly(), EngineTables.LOCKSTEP);
            Instant end = Instant.now().plusSeconds(1);
            while (Instant.now().isBefore(end)) {
                String key = UUID.randomUUID().toString();
                long begin = System.nanoTime();
                rest.start(WORKFLOW, key, Map.of("document", document));
                JsonNode ended = rest.post("/api/messages", Map.of("name", "go", "workflow", WORKFLOW, "key", key))
                        .json();
                millis.add((System.nanoTime() - begin) / 1e6);
                Check.equal(
                        "The length",
                        document.length(),
                        ended.at("/output/length").asInt());
                Check.equal(
                        "The document is whole",
                        true,
                        document.equals(ended.at("/variables/document").asText()));
            }
            return Usage.read(database, server.wildfly(), EngineTables.LOCKSTEP)
                    .addCostSince(before, millis.size(), new Figures().withLatencies(millis));
        }
    }
}
