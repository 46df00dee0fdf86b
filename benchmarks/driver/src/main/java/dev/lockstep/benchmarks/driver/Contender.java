package dev.lockstep.benchmarks.driver;

import java.time.Instant;

/** An engine under test, as a client sees it. Many threads call it at once. */
public interface Contender {

    /** An instance that was started. {@link #await} returns once its end is committed. */
    interface Pending {
        Pending DONE = () -> {};

        void await() throws Exception;
    }

    /** Makes every call that one instance needs. */
    Pending start(Workload workload, String key) throws Exception;

    /** Starts an instance that waits until it is due, calls {@link Business#timerFired} and ends. */
    Pending startTimer(String key, Instant due) throws Exception;

    EngineTables tables();

    /** How many instances have counted to ten so far. */
    default long countedToTen() {
        return Business.countedToTen();
    }

    /** The engine's JVM. */
    default ProcessHandle process() {
        return ProcessHandle.current();
    }
}
