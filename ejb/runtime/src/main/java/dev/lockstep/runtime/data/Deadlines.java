package dev.lockstep.runtime.data;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Cancels whatever a connection is doing once its time is up. JDBC's own timeout counts in whole seconds, and covers
 * neither describing a statement nor fetching its later rows.
 */
final class Deadlines implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Deadlines.class.getName());

    /** A cancel that arrives between two round trips is ignored by the server, so it is repeated. */
    private static final long REPEAT_MILLIS = 100;

    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(2, task -> {
        Thread thread = new Thread(task, "lockstep-sql-deadlines");
        thread.setDaemon(true);
        return thread;
    });

    Deadlines() {
        clock.setRemoveOnCancelPolicy(true);
    }

    <T extends @Nullable Object> T within(@Nullable Instant deadline, Connection connection, Connections.Work<T> work)
            throws SQLException {
        if (deadline == null) {
            return work.on(connection);
        }
        Canceller canceller = new Canceller(connection.unwrap(PGConnection.class));
        // Rounded up, so that whoever sees the failure finds the deadline past.
        long left = Duration.between(Instant.now(), deadline).toMillis() + 1;
        Future<?> alarm = clock.scheduleWithFixedDelay(canceller, left, REPEAT_MILLIS, MILLISECONDS);
        try {
            return work.on(connection);
        } finally {
            alarm.cancel(false);
            canceller.disarm();
        }
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }

    /** Disarming waits for a cancel that is on its way, which could otherwise hit the connection's next user. */
    private static final class Canceller implements Runnable {
        private final PGConnection connection;
        private boolean armed = true;

        Canceller(PGConnection connection) {
            this.connection = connection;
        }

        @Override
        public synchronized void run() {
            try {
                if (armed) {
                    connection.cancelQuery();
                }
            } catch (SQLException e) {
                LOG.log(System.Logger.Level.DEBUG, "The connection was closed before it could be interrupted.", e);
            }
        }

        synchronized void disarm() {
            armed = false;
        }
    }
}
