package dev.lockstep.benchmarks.workloads;

import dev.lockstep.benchmarks.driver.Figures;
import dev.lockstep.benchmarks.driver.Processes;
import dev.lockstep.benchmarks.runner.Benchmark;
import dev.lockstep.benchmarks.runner.Table;
import dev.lockstep.benchmarks.server.Server;

/** Seconds until ready, and memory when idle: on an empty data folder, and on the same folder again. */
public final class Startup implements Benchmark {

    @Override
    public void run(Setting setting, Table table) throws Exception {
        Server server = setting.server();
        int idleMillis = setting.options().size(5_000);
        measure("first start", server, idleMillis, table);
        server.close();
        server.start();
        measure("restart", server, idleMillis, table);
    }

    private static void measure(String label, Server server, int idleMillis, Table table) throws Exception {
        Thread.sleep(idleMillis);
        try (var database = server.monitor()) {
            double megabytes = Processes.pssBytes(server.launcher(), database.postmaster()) / 1e6;
            table.row(
                    label,
                    new Figures()
                            .with("ready after s", server.secondsToStart())
                            .with("idle PSS MB", megabytes)
                            .with("of it WildFly", Processes.pssBytes(server.wildfly()) / 1e6));
            table.atMost(label + ", seconds", server.secondsToStart(), 30);
            table.atMost(label + ", idle MB", megabytes, 1000);
        }
    }
}
