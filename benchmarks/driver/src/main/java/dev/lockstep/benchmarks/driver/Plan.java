package dev.lockstep.benchmarks.driver;

import java.util.List;
import java.util.stream.Stream;

/**
 * One workload and its times, in seconds. It travels to another JVM as a list of words.
 *
 * @param jit the warm-up with one client, which leaves a core to the JIT compiler
 * @param repeats how many measurements follow the warm-up, if any
 * @param timers how many fall due together. A hundredth as many fall due singly.
 */
public record Plan(Workload workload, int clients, int jit, int warmUp, int measure, int repeats, int timers) {

    public static Plan parse(List<String> words) {
        int[] n = words.stream().skip(1).mapToInt(Integer::parseInt).toArray();
        return new Plan(Workload.valueOf(words.get(0)), n[0], n[1], n[2], n[3], n[4], n[5]);
    }

    public List<String> words() {
        return Stream.<Object>of(workload, clients, jit, warmUp, measure, repeats, timers)
                .map(Object::toString)
                .toList();
    }
}
