package dev.lockstep.benchmarks.runner;

import dev.lockstep.benchmarks.driver.Plan;
import dev.lockstep.benchmarks.driver.Workload;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

public final class Options {
    public final Path checkout = Path.of(System.getProperty("lockstep.checkout", "."));

    @Option(
            names = "--engines",
            split = ",",
            description = "Of java, rest, bare, mdb, flowable, operaton and dbos. "
                    + "The default is all of them, or the first four if workloads are named.")
    @Nullable
    List<Engine> engines;

    @Option(names = "--jit", description = "Seconds of warm-up with one client, once for each JVM.")
    public int jit = 12;

    @Option(
            names = "--warm-up",
            description = "Seconds of warm-up with all clients, for each JVM over all its workloads.")
    public int warmUp = 60;

    @Option(names = "--settle", description = "Seconds of further warm-up before each workload's measurements.")
    public int settle = 3;

    @Option(names = "--measure", description = "Seconds of each measurement.")
    public int measure = 4;

    @Option(names = "--repeats", description = "Measurements, of which the median is printed.")
    public int repeats = 3;

    @Option(names = "--clients", description = "Client threads.")
    public int clients = 8;

    @Option(names = "--short", description = "Takes a tenth of the timers, items and rows, to try things out.")
    boolean small;

    @Option(names = "--peer-jdk", description = "The JDK that the peers run on. DBOS is fastest on 25.")
    public Path peerJdk = Path.of(System.getProperty("java.home"));

    @Option(names = "--port-offset", description = "As for lockstep serve.")
    int portOffset = 700;

    @Option(names = "--serve-option", description = "A further option for lockstep serve, such as a profiler's.")
    List<String> serveOptions = List.of();

    @Option(names = "--report", description = "The folder for the tables, the chart and recordings.")
    Path report = checkout.resolve("benchmarks/target/report");

    @Option(names = "--jfr", description = "Records the server with Flight Recorder during the measurements.")
    boolean jfr;

    @Option(names = "--top-sql", description = "Prints this many of each measurement's costliest statements.")
    int topSql;

    /** The measurements of a workload on an engine that is warm. */
    public Plan plan(Workload workload) {
        return new Plan(workload, clients, 0, settle, measure, repeats, size(10_000));
    }

    /** How many of something a workload takes, given its full number. */
    public int size(int full) {
        return small ? full / 10 : full;
    }
}
