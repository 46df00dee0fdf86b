package dev.lockstep.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.runner.Benchmark.Setting;
import dev.lockstep.benchmarks.runner.Engine;
import java.nio.file.Path;

/** Runs a peer in a JVM of its own, on a new database in the PostgreSQL of the idle Lockstep server. */
final class PeerProcess {
    private PeerProcess() {}

    static Figures run(Engine peer, Plan plan, Setting setting) throws Exception {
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
        command.command().addAll(plan.words());
        command.environment().put("PEER_DB_URL", setting.server().jdbcUrl());
        // With these set, DBOS would connect to its cloud.
        command.environment().keySet().removeIf(name -> name.startsWith("DBOS"));
        try (var database = setting.server().monitor()) {
            // What the engine before it left to write must not count against this one.
            database.execute("vacuum");
            database.execute("checkpoint");
            database.execute("create database peer");
            try {
                Process process =
                        command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
                String figures = new String(process.getInputStream().readAllBytes(), UTF_8);
                Check.equal("The exit status", 0, process.waitFor());
                return Figures.parse(figures);
            } finally {
                database.execute("drop database peer with (force)");
            }
        }
    }
}
