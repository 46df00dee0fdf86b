package dev.lockstep.benchmarks.runner;

/** Lockstep's rate against its best peer's in the same run, with the multiple that it must reach and the one it aims for. */
public record Ratio(String workload, double rate, String peer, double peerRate, double bar, double goal) {
    double times() {
        return rate / peerRate;
    }
}
