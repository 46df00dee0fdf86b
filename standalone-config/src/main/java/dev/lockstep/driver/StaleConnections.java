package dev.lockstep.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jboss.jca.adapters.jdbc.spi.ValidConnectionChecker;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool from handing out a connection that died while it lay there. Asking the database costs a round trip, so a
 * connection that was handed out a moment ago is trusted: no database has gone and come back since.
 */
public final class StaleConnections implements ValidConnectionChecker {
    private static final long TRUSTED_NANOS = MILLISECONDS.toNanos(100);
    private static final int PATIENCE_SECONDS = 3;

    private final Map<Connection, Long> handedOutNanos = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public @Nullable SQLException isValidConnection(Connection connection) {
        long now = System.nanoTime();
        Long last = handedOutNanos.put(connection, now);
        try {
            boolean alive = (last != null && now - last < TRUSTED_NANOS)
                    ? !connection.isClosed()
                    : connection.isValid(PATIENCE_SECONDS);
            return alive ? null : new SQLException("The connection was lost while it was in the pool.", "08003");
        } catch (SQLException lost) {
            return lost;
        }
    }
}
