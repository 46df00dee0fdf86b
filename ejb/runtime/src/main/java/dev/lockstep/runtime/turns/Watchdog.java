package dev.lockstep.runtime.turns;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Wakes a step that sleeps or waits past its timeout. The container only rolls its transaction back. */
final class Watchdog {
    private final Thread worker = Thread.currentThread();
    private boolean over;
    private boolean interrupted;

    private Watchdog() {}

    @SuppressWarnings("FutureReturnValueIgnored") // the alarm is stopped through its own future, and cannot fail
    static <T extends @Nullable Object> T interruptAt(Instant deadline, Supplier<T> work) {
        Watchdog watchdog = new Watchdog();
        CompletableFuture<Boolean> alarm = new CompletableFuture<>();
        alarm.completeOnTimeout(true, Duration.between(Instant.now(), deadline).toMillis() + 1, TimeUnit.MILLISECONDS)
                .thenRun(watchdog::interrupt);
        try {
            return work.get();
        } finally {
            watchdog.standDown();
            alarm.complete(false);
        }
    }

    private synchronized void interrupt() {
        if (!over) {
            interrupted = true;
            worker.interrupt();
        }
    }

    /** The thread goes back to a pool, so it must not keep the interrupt. */
    private synchronized void standDown() {
        over = true;
        if (interrupted) {
            Thread.interrupted();
        }
    }
}
