package dev.lockstep.driver;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The connections of a transaction log that lives in PostgreSQL. The application name is the node's run: whoever takes
 * the node's name over ends that run's connections, and it gets no new one. So it can neither decide a transaction nor
 * roll one back as an orphan.
 */
public class TransactionLogDataSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1;

    /** The status with which WildFly ends when its name is another node's. */
    public static final int NAME_LOST = 75;

    private String run = "";

    /** Apart from the URL, which may name an application itself. */
    public void setRun(String run) {
        this.run = run;
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return InsistentConnection.of(() -> connect(user, password));
    }

    private Connection connect(@Nullable String user, @Nullable String password) throws SQLException {
        Connection connection = super.getConnection(user, password);
        try (var statement = connection.createStatement()) {
            connection.setClientInfo("ApplicationName", run);
            statement.execute(
                    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'");
            try (var held = statement.executeQuery(
                    "SELECT FROM lockstep_farm.node_name WHERE run = current_setting('application_name')")) {
                if (!held.next()) {
                    Runtime.getRuntime().halt(NAME_LOST);
                }
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
