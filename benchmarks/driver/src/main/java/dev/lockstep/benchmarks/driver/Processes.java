package dev.lockstep.benchmarks.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What processes have used, from Linux's procfs. */
public final class Processes {
    private static final long MILLIS_PER_TICK = 10;

    private Processes() {}

    /** CPU time of these and their descendants, those that have ended included. */
    public static long cpuMillis(ProcessHandle... roots) {
        return trees(roots)
                .flatMap(process -> lines(process, "stat"))
                .map(stat -> stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1))
                .flatMap(fields -> Arrays.stream(fields, 11, 15))
                .mapToLong(ticks -> Long.parseLong(ticks) * MILLIS_PER_TICK)
                .sum();
    }

    /** Proportional set size of these and their descendants, in which a shared page counts once. */
    public static long pssBytes(ProcessHandle... roots) {
        return trees(roots)
                .flatMap(process -> lines(process, "smaps_rollup"))
                .filter(line -> line.startsWith("Pss:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                .sum();
    }

    private static Stream<ProcessHandle> trees(ProcessHandle... roots) {
        return Stream.of(roots)
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .distinct();
    }

    private static Stream<String> lines(ProcessHandle process, String file) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), file)).stream();
        } catch (IOException e) {
            if (process.isAlive() && !Files.isReadable(Path.of("/proc", Long.toString(process.pid()), file))) {
                throw new IllegalStateException("The benchmarks need Linux, and to read /proc/PID/" + file, e);
            }
            // It has ended since it was listed.
            return Stream.empty();
        }
    }
}
