package dev.lockstep.driver;

import java.sql.SQLException;
import javax.sql.XAConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.xa.PGXADataSource;

/** PostgreSQL's XA data source, with the same properties, whose connections are {@link TruthfulXAConnection}s. */
public class LockstepXADataSource extends PGXADataSource {
    @Override
    public XAConnection getXAConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return new TruthfulXAConnection(getConnection(user, password).unwrap(BaseConnection.class));
    }
}
