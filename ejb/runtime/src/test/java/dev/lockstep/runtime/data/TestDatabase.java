package dev.lockstep.runtime.data;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An empty database for each test, on one real PostgreSQL that all tests share. */
public final class TestDatabase implements BeforeEachCallback, AfterEachCallback {
    private static final EmbeddedPostgres SERVER = start();
    private static final AtomicInteger MADE = new AtomicInteger();

    private final String name = "test" + MADE.incrementAndGet();
    private final List<Connection> opened = new ArrayList<>();
    private Connection owner;

    private static EmbeddedPostgres start() {
        try {
            return EmbeddedPostgres.builder()
                    .setServerConfig("max_prepared_transactions", "10")
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws SQLException {
        try (Connection admin = SERVER.getPostgresDatabase().getConnection()) {
            run(admin, "create database " + name);
        }
        owner = connect("postgres");
    }

    @Override
    public void afterEach(ExtensionContext context) throws SQLException {
        for (Connection connection : opened) {
            connection.close();
        }
    }

    /** The superuser's connection, which commits each statement. */
    public Connection owner() {
        return owner;
    }

    public Connection connect(String user) throws SQLException {
        Connection connection = SERVER.getDatabase(user, name).getConnection();
        opened.add(connection);
        run(connection, "set time zone 'UTC'");
        return connection;
    }

    /** A new connection on which nothing commits by itself. */
    public Connection transaction() throws SQLException {
        Connection connection = connect("postgres");
        connection.setAutoCommit(false);
        return connection;
    }

    /** Makes a user who has been granted nothing. */
    public String newUser() throws SQLException {
        String user = "user" + MADE.incrementAndGet();
        run("create user " + user);
        return user;
    }

    public void run(String sql) throws SQLException {
        run(owner, sql);
    }

    public static void run(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public List<String> query(String sql) throws SQLException {
        return query(owner, sql);
    }

    /** The first column, as text. */
    public static List<String> query(Connection connection, String sql) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                cells.add(rows.getString(1));
            }
        }
        return cells;
    }
}
