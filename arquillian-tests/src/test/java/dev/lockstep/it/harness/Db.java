package dev.lockstep.it.harness;

import dev.lockstep.launcher.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A database, as its superuser. Each call has a connection of its own, so this outlives any crash. */
public final class Db {
    private final Supplier<Database> database;

    Db(Supplier<Database> database) {
        this.database = database;
    }

    public Connection connect() {
        return Unchecked.get(() -> database.get().connect());
    }

    public void execute(String sql, Object... parameters) {
        rows(sql, parameters);
    }

    public List<Map<String, Object>> rows(String sql, Object... parameters) {
        return Unchecked.get(() -> {
            try (Connection connection = connect();
                    PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setObject(i + 1, parameters[i]);
                }
                var rows = new ArrayList<Map<String, Object>>();
                ResultSet found = statement.execute() ? statement.getResultSet() : null;
                while (found != null && found.next()) {
                    var row = new LinkedHashMap<String, Object>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        row.put(found.getMetaData().getColumnLabel(i), found.getObject(i));
                    }
                    rows.add(row);
                }
                return rows;
            }
        });
    }

    /** The first value of each row. */
    public List<Object> column(String sql, Object... parameters) {
        return rows(sql, parameters).stream()
                .map(row -> row.values().iterator().next())
                .toList();
    }

    /** The first value of the first row. */
    public Object value(String sql, Object... parameters) {
        return column(sql, parameters).get(0);
    }

    /** Takes a table's name, and perhaps a WHERE clause. */
    public long count(String from, Object... parameters) {
        return (Long) value("SELECT count(*) FROM " + from, parameters);
    }

    public List<Object> prepared() {
        return column("SELECT gid FROM pg_prepared_xacts");
    }

    /** Ends every other connection to this database. */
    public void killConnections() {
        execute("""
                SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'""");
    }

    /** Meanwhile a transaction that sets {@code synchronous_commit} is written at its commit, and never answered. */
    public void withAbsentStandby(Runnable story) {
        configure("SET synchronous_commit = local");
        configure("SET synchronous_standby_names = absent");
        try {
            story.run();
        } finally {
            configure("RESET synchronous_standby_names");
            configure("RESET synchronous_commit");
        }
    }

    /** The checkpointer tells the others of standbys, and reads the settings before it does a checkpoint. */
    private void configure(String change) {
        execute("ALTER SYSTEM " + change);
        execute("SELECT pg_reload_conf()");
        execute("CHECKPOINT");
    }
}
