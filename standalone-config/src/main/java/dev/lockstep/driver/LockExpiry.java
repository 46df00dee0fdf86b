package dev.lockstep.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/**
 * Makes a connection's locks expire when its node freezes or is cut off. PostgreSQL ends a transaction from which it
 * hears nothing for the expiry, so a node that runs sends an empty statement on each transaction that has been open for
 * a while: one may rightly be quiet for long, while its step computes or works on another database.
 */
final class LockExpiry {
    private static final int CHECK_MILLIS = 250;
    private static final Set<LockExpiry> ALL = ConcurrentHashMap.newKeySet();
    private static final ScheduledExecutorService CLOCK =
            Executors.newSingleThreadScheduledExecutor(LockExpiry::daemon);

    /** A sign of life waits for the statement that its connection is running, and must not hold up the others. */
    private static final ExecutorService SENDERS = Executors.newCachedThreadPool(LockExpiry::daemon);

    static {
        var unused = CLOCK.scheduleWithFixedDelay(
                () -> ALL.forEach(LockExpiry::check), CHECK_MILLIS, CHECK_MILLIS, MILLISECONDS);
    }

    private final BaseConnection connection;
    private final long periodNanos;
    private final AtomicBoolean sending = new AtomicBoolean();
    private volatile boolean open;
    private volatile long heardNanos;

    private LockExpiry(BaseConnection connection, int millis) {
        this.connection = connection;
        this.periodNanos = MILLISECONDS.toNanos(millis) / 4;
    }

    static LockExpiry of(BaseConnection connection, int millis) throws SQLException {
        // The second covers a node that froze while it was being sent rows.
        connection.execSQLUpdate(
                "SET idle_in_transaction_session_timeout = " + millis + "; SET tcp_user_timeout = " + millis);
        var expiry = new LockExpiry(connection, millis);
        ALL.add(expiry);
        return expiry;
    }

    void begun() {
        heardNanos = System.nanoTime();
        open = true;
    }

    void ended() {
        open = false;
    }

    private void check() {
        if (connection.getQueryExecutor().isClosed()) {
            ALL.remove(this);
        } else if (open && System.nanoTime() - heardNanos > periodNanos && sending.compareAndSet(false, true)) {
            SENDERS.execute(this::send);
        }
    }

    private void send() {
        try {
            if (connection.getTransactionState() != TransactionState.IDLE) {
                connection.execSQLUpdate("");
            }
        } catch (SQLException lost) {
            // The transaction's own next statement, or its commit, finds the same.
        } finally {
            heardNanos = System.nanoTime();
            sending.set(false);
        }
    }

    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "lockstep-lock-expiry");
        thread.setDaemon(true);
        thread.setContextClassLoader(LockExpiry.class.getClassLoader());
        return thread;
    }
}
