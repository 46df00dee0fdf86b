package dev.lockstep.users;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/**
 * This node's copy of the users, read again every second, so that a login costs no statement and outlasts an outage. It
 * has a connection of its own, since a pool can be exhausted.
 */
final class Directory {
    private static final System.Logger LOG = System.getLogger(Directory.class.getName());

    private final ReentrantLock reading = new ReentrantLock(true);
    private volatile Map<String, User> users = Map.of();
    private @Nullable Connection connection;
    private boolean failing;

    /** WildFly also makes the realm while it only applies CLI scripts, and then there is no database. */
    static Directory start() {
        var directory = new Directory();
        if (!setting("URL").isEmpty()) {
            var thread = new Thread(directory::keepFresh, "lockstep-users");
            thread.setDaemon(true);
            thread.start();
        }
        return directory;
    }

    @Nullable
    User find(String name) {
        return users.get(name);
    }

    /** False when the database does not answer. */
    boolean refresh() throws InterruptedException {
        if (!reading.tryLock(2, SECONDS)) {
            return false;
        }
        try {
            boolean wasConnected = connection != null;
            // A connection that has died says nothing of the database.
            return read() || (wasConnected && read());
        } finally {
            reading.unlock();
        }
    }

    private void keepFresh() {
        try {
            while (true) {
                refresh();
                Thread.sleep(1000);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean read() {
        try {
            if (connection == null) {
                connection = connect();
            }
            users = User.readAll(connection);
            failing = false;
        } catch (SQLException | RuntimeException e) {
            if (!failing) {
                LOG.log(Level.WARNING, "The users cannot be read, so logins are checked against the last copy: " + e);
            }
            failing = true;
            disconnect();
        }
        return !failing;
    }

    private void disconnect() {
        Connection broken = connection;
        connection = null;
        try {
            if (broken != null) {
                broken.close();
            }
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "A broken connection did not close", e);
        }
    }

    private static Connection connect() throws SQLException {
        var properties = new Properties();
        properties.putAll(Map.of(
                "user", setting("USER"), "password", setting("PASSWORD"), "connectTimeout", "3", "socketTimeout", "3"));
        return Objects.requireNonNull(new Driver().connect(setting("URL"), properties));
    }

    private static String setting(String name) {
        return System.getenv().getOrDefault("LOCKSTEP_DATASOURCES_LOCKSTEP_" + name, "");
    }
}
