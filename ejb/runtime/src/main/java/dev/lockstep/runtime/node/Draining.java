package dev.lockstep.runtime.node;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.runtime.instances.Endings;
import dev.lockstep.runtime.timers.Threads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * From SIGTERM until the engine stops. The container waits for the calls and transactions under way, and tells the
 * application nothing until they are over, so this listens to the JVM: it takes on no more work, and answers those who
 * only wait.
 */
@ApplicationScoped
public class Draining {
    private static final System.Logger LOG = System.getLogger(Draining.class.getName());
    private static final int MOST_SECONDS = 25;

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread hook = new Thread(this::drain, "lockstep-drain");

    @Inject
    Node node;

    @Inject
    Threads threads;

    @Inject
    Endings endings;

    void watch() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Hands this node's leases over. Its threads must have stopped. */
    void end() {
        stopped.countDown();
        if (hook.getState() == Thread.State.NEW) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
        try {
            node.leave();
        } catch (RuntimeException unreachable) {
            LOG.log(Level.INFO, "Other nodes take over once this one is silent: " + unreachable.getMessage());
        }
    }

    private void drain() {
        threads.drain();
        for (int second = 0; second < MOST_SECONDS; second++) {
            endings.answerAll();
            // The container has stopped the timers, and the leases are still in good hands.
            threads.background().execute(this::beat);
            if (Uninterruptibles.awaitUninterruptibly(stopped, Duration.ofSeconds(1))) {
                return;
            }
        }
    }

    private void beat() {
        try {
            node.run();
        } catch (RuntimeException unreachable) {
            LOG.log(Level.DEBUG, "No heartbeat while draining", unreachable);
        }
    }
}
