package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Db;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds turns in the middle of their transaction, at an SQL step that takes this advisory lock, until it is closed. */
final class Turnstile implements AutoCloseable {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final int number = NUMBERS.incrementAndGet();
    private final Db db;
    private final Connection connection;

    Turnstile(Db db) throws SQLException {
        this.db = db;
        connection = db.connect();
        try (var statement = connection.createStatement()) {
            statement.execute("select pg_advisory_lock(" + number + ")");
        }
    }

    void awaitTurn() {
        eventually(
                () -> assertThat(db.count("pg_locks where locktype = 'advisory' and not granted and objid = " + number))
                        .isPositive());
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
