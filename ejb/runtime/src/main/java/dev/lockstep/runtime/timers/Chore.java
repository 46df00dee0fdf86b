package dev.lockstep.runtime.timers;

import java.time.Duration;

/**
 * Periodic work. Every CDI bean of this type is run on every node, outside any transaction, and never twice at once.
 * A failure is logged, and the chore runs again at its next time.
 */
public interface Chore {

    void run();

    /** In whole seconds. */
    default Duration period() {
        return Duration.ofSeconds(1);
    }
}
