package dev.lockstep.benchmarks.runner;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

public final class Options {
    public final Path checkout = Path.of(System.getProperty("lockstep.checkout", "."));

    @Option(names = "--engines", split = ",", description = "Of java, rest, flowable, operaton and dbos.")
    List<Engine> engines = List.of(Engine.JAVA, Engine.REST);

    @Option(names = "--jit", description = "Seconds of warm-up with one client, once for each JVM.")
    public int jit = 25;

    @Option(names = "--warm-up", description = "Seconds of warm-up with all clients, for each workload and engine.")
    public int warmUp = 60;

    @Option(names = "--measure", description = "Seconds of each measurement.")
    public int measure = 15;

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

    /** How many of something a workload takes, given its full number. */
    public int size(int full) {
        return small ? full / 10 : full;
    }
}
