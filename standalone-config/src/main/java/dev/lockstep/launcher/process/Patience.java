package dev.lockstep.launcher.process;

import java.io.IOException;
import java.time.Duration;

/** Waits for something that another process does. */
public final class Patience {
    private Patience() {}

    public interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    /** Tells whether the condition came to hold in time. */
    public static boolean within(Duration limit, Condition condition) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Thread.sleep(50);
        }
        return true;
    }
}
