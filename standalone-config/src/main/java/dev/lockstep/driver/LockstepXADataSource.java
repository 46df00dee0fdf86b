package dev.lockstep.driver;

import java.sql.SQLException;
import javax.sql.XAConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.xa.PGXADataSource;

/** PostgreSQL's XA data source, with the same properties, whose connections are {@link TruthfulXAConnection}s. */
public class LockstepXADataSource extends PGXADataSource {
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
