package dev.lockstep.it.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Repeats assertions until they hold. The limit is generous, since it costs time only when a test fails. */
public final class Await {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    private Await() {}

    public static void eventually(ThrowingRunnable assertions) {
        within(PATIENCE, assertions);
    }

    public static void within(Duration limit, ThrowingRunnable assertions) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(limit)
                .untilAsserted(assertions);
    }
}
