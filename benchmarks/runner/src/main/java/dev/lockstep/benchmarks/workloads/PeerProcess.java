package dev.lockstep.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.runner.Benchmark.Setting;
import dev.lockstep.benchmarks.runner.Engine;
import dev.lockstep.benchmarks.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A peer's JVM, which works in the PostgreSQL of the idle Lockstep server. */
final class PeerProcess implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 300;

    private final Server server;
    private final Process process;

    PeerProcess(Engine peer, Setting setting) throws IOException {
        server = setting.server();
        Path target = setting.options().checkout.resolve("benchmarks/peers/" + peer.label() + "/target");
        var command = new ProcessBuilder(
                setting.options().peerJdk.resolve("bin/java").toString(),
                "-Xms2g",
                "-Xmx2g",
                "-XX:+UseParallelGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                target + "/classes:" + target + "/lib/*",
                "dev.lockstep.benchmarks." + peer.label() + ".Main");
        command.environment().put("PEER_DB_URL", server.jdbcUrl());
        // With these set, DBOS would connect to its cloud.
        command.environment().keySet().removeIf(name -> name.startsWith("DBOS"));
        process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    /** Runs the plans on a new engine and a new database, and yields the last one's figures. */
    Figures run(List<Plan> plans) throws Exception {
        long seconds = plans.stream()
                .mapToLong(plan -> plan.jit() + plan.warmUp() + (long) plan.repeats() * plan.measure())
                .sum();
        // A peer that hangs must not hold up the others.
        var answered = new CompletableFuture<Boolean>().orTimeout(seconds + PATIENCE_SECONDS, TimeUnit.SECONDS);
        var unused = answered.exceptionally(late -> process.toHandle().destroyForcibly());
        try (var database = server.monitor()) {
            database.execute("create database peer");
            try {
                var requests = process.outputWriter(UTF_8);
                requests.write(plans.stream()
                        .map(plan -> String.join(" ", plan.words()))
                        .collect(joining(",", "", "\n")));
                requests.flush();
                return answer();
            } finally {
                answered.complete(true);
                database.execute("drop database peer with (force)");
            }
        }
    }

    private Figures answer() throws Exception {
        var text = new StringBuilder();
        while (true) {
            String line = process.inputReader(UTF_8).readLine();
            if (line == null) {
                throw new IllegalStateException("Its JVM ended with status " + process.waitFor() + ".");
            }
            if (line.isEmpty()) {
                return Figures.parse(text.toString());
            }
            text.append(line).append('\n');
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
