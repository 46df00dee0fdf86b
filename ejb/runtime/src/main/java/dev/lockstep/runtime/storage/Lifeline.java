package dev.lockstep.runtime.storage;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the engine's database for the node's own upkeep: outside any transaction, on connections that no turn can
 * use up, and without waiting long for a database that hangs.
 */
@ApplicationScoped
public class Lifeline {
    private static final int PATIENCE_MILLIS = 3000;

    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource source;

    /** Runs a statement that yields a row. */
    public <T> T first(String sql, Database.SqlFunction<ResultSet, T> reader, @Nullable Object... values) {
        try (Connection connection = source.getConnection()) {
            int usual = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, PATIENCE_MILLIS);
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                Columns.bind(statement, values);
                try (ResultSet row = statement.executeQuery()) {
                    row.next();
                    return reader.apply(row);
                }
            } finally {
                if (!connection.isClosed()) {
                    connection.setNetworkTimeout(Runnable::run, usual);
                }
            }
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }
}
