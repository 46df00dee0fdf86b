package dev.lockstep.benchmarks.runner;

import dev.lockstep.benchmarks.driver.Check;
import dev.lockstep.benchmarks.server.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** Shows where the time of a measurement went, if the options ask for that. */
public record Profiler(Server server, Options options) {

    /** Only the server's JVM can be recorded. */
    public <T> T watch(String name, boolean inServer, Callable<T> measurement) throws Exception {
        boolean recorded = options.jfr && inServer;
        if (options.topSql > 0) {
            try (var database = server.monitor()) {
                database.execute("select pg_stat_statements_reset()");
            }
        }
        if (recorded) {
            jcmd("JFR.start", "name=benchmark", "settings=profile");
        }
        try {
            return measurement.call();
        } finally {
            if (recorded) {
                Path file = Files.createDirectories(options.report).resolve(name.replace(' ', '-') + ".jfr");
                jcmd("JFR.stop", "name=benchmark", "filename=\"" + file.toAbsolutePath() + "\"");
                System.err.println("Recorded " + file);
            }
            if (options.topSql > 0) {
                printCostliest(name);
            }
        }
    }

    private void printCostliest(String name) throws Exception {
        try (var connection = server.connect();
                var query = connection.prepareStatement("""
                        select total_exec_time, calls, rows, wal_bytes, left(regexp_replace(query, '\\s+', ' ', 'g'), 160)
                        from pg_stat_statements order by 1 desc limit ?
                        """)) {
            query.setInt(1, options.topSql);
            System.err.printf("%9s %9s %9s %12s  statements of %s%n", "ms", "calls", "rows", "WAL B", name);
            try (var row = query.executeQuery()) {
                while (row.next()) {
                    System.err.printf(
                            "%9.0f %9d %9d %12d  %s%n",
                            row.getDouble(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getString(5));
                }
            }
        }
    }

    private void jcmd(String... words) throws Exception {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                Long.toString(server.wildfly().pid()));
        command.command().addAll(List.of(words));
        command.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.INHERIT);
        Check.equal("The exit status of jcmd", 0, command.start().waitFor());
    }
}
