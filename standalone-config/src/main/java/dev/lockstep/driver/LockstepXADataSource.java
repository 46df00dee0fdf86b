package dev.lockstep.driver;

import java.sql.SQLException;
import java.util.TimerTask;
import javax.sql.XAConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.core.BaseConnection;
import org.postgresql.xa.PGXADataSource;

/** PostgreSQL's XA data source, with the same properties, whose connections are {@link TruthfulXAConnection}s. */
public class LockstepXADataSource extends PGXADataSource {
    static {
        // Every statement in a transaction sets an alarm on the driver's timer, and setting the earliest wakes that
        // timer's thread. This one is always earlier.
        Driver.getSharedTimer()
                .getTimer()
                .schedule(
                        new TimerTask() {
                            @Override
                            public void run() {}
                        },
                        1000,
                        1000);
    }

    private int lockExpiryMillis = 90_000;

    public int getLockExpiryMillis() {
        return lockExpiryMillis;
    }

    /** See {@link LockExpiry}. */
    public void setLockExpiryMillis(int millis) {
        lockExpiryMillis = millis;
    }

    @Override
    public XAConnection getXAConnection(@Nullable String user, @Nullable String password) throws SQLException {
        BaseConnection connection = getConnection(user, password).unwrap(BaseConnection.class);
        try {
            return new TruthfulXAConnection(connection, LockExpiry.of(connection, lockExpiryMillis));
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}
