package dev.lockstep.launcher.farm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.folder.PrivateFiles;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** A connection to the schema {@code lockstep_farm}. */
public record SharedTables(Connection connection) implements AutoCloseable {
    public static SharedTables open(Database database) throws SQLException {
        Connection connection = database.connect();
        connection.setNetworkTimeout(Runnable::run, 30_000);
        return new SharedTables(connection);
    }

    /** Makes what is missing. Several nodes may do so at once. */
    public void create() throws SQLException, IOException {
        update(IOUtils.resourceToString("/dev/lockstep/launcher/farm/schema.sql", UTF_8));
    }

    /** The first node to ask makes it. */
    String secret(String name) throws SQLException {
        return column("""
                INSERT INTO lockstep_farm.secret AS s VALUES (?, ?)
                ON CONFLICT (name) DO UPDATE SET value = s.value RETURNING value""", name, PrivateFiles.newPassword()).get(0);
    }

    /** Tells whether a row was changed. */
    boolean update(String sql, Object... parameters) throws SQLException {
        try (var statement = prepare(sql, parameters)) {
            statement.execute();
            return statement.getUpdateCount() > 0;
        }
    }

    List<String> column(String sql, Object... parameters) throws SQLException {
        try (var statement = prepare(sql, parameters);
                var row = statement.executeQuery()) {
            var values = new ArrayList<String>();
            while (row.next()) {
                values.add(row.getString(1));
            }
            return values;
        }
    }

    PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        var statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
