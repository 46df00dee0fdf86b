package dev.lockstep.runtime.turns;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Breaks off work that runs past its deadline. The container only rolls its transaction back. */
@ApplicationScoped
public class Watchdog implements AutoCloseable {

    private static final System.Logger LOG = System.getLogger(Watchdog.class.getName());

    /** A cancel that arrives between two round trips is ignored by the server, so it is repeated. */
    private static final long REPEAT_MILLIS = 100;

    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(
            2,
            new ThreadFactoryBuilder()
                    .setNameFormat("lockstep-watchdog")
                    .setDaemon(true)
                    .build());

    public Watchdog() {
        clock.setRemoveOnCancelPolicy(true);
        // Setting the earliest alarm wakes the clock's thread, which costs more than a short step. This one is earlier.
        var unused = clock.scheduleWithFixedDelay(() -> {}, 1, 1, SECONDS);
    }

    /** Wakes a step that sleeps or waits. */
    <T extends @Nullable Object> T interruptAt(Instant deadline, Supplier<T> work) {
        Thread worker = Thread.currentThread();
        Alarm alarm = new Alarm(worker::interrupt);
        alarm.set = clock.schedule(alarm::ring, millisUntil(deadline), MILLISECONDS);
        try {
            return work.get();
        } finally {
            if (alarm.disarm()) {
                // The thread goes back to a pool, so it must not keep the interrupt.
                Thread.interrupted();
            }
        }
    }

    /**
     * Cancels whatever the connection is doing once its time is up, until the alarm is disarmed. JDBC's own timeout
     * counts in whole seconds, and covers neither describing a statement nor fetching its later rows.
     */
    public Alarm cancelAt(Instant deadline, Connection connection) throws SQLException {
        PGConnection driver = connection.unwrap(PGConnection.class);
        Alarm alarm = new Alarm(() -> {
            try {
                driver.cancelQuery();
            } catch (SQLException e) {
                LOG.log(System.Logger.Level.DEBUG, "The connection was closed before it could be interrupted.", e);
            }
        });
        alarm.set = clock.scheduleWithFixedDelay(alarm::ring, millisUntil(deadline), REPEAT_MILLIS, MILLISECONDS);
        return alarm;
    }

    @Override
    @PreDestroy
    public void close() {
        clock.shutdownNow();
    }

    /** Rounded up, so that whoever sees the failure finds the deadline past. */
    private static long millisUntil(Instant deadline) {
        return Duration.between(Instant.now(), deadline).toMillis() + 1;
    }

    /** Disarming waits for a ring that is on its way, which could otherwise hit the next piece of work. */
    public static final class Alarm {

        private final Runnable action;
        private @Nullable Future<?> set;
        private boolean armed = true;
        private boolean rang;

        private Alarm(Runnable action) {
            this.action = action;
        }

        /** Yields whether it has rung. */
        public synchronized boolean disarm() {
            armed = false;
            if (set != null) {
                set.cancel(false);
            }
            return rang;
        }

        private synchronized void ring() {
            if (armed) {
                rang = true;
                action.run();
            }
        }
    }
}
