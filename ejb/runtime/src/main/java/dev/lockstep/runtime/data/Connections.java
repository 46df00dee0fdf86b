package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.runtime.storage.Preamble;
import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.Watchdog;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Lends a step a connection in the current container transaction, on the terms of its {@code transaction}. */
@ApplicationScoped
public class Connections {
    private static final String GIVES_WAY = "set local lock_timeout = '200ms'";

    @Inject
    Watchdog watchdog;

    @Inject
    Datasources datasources;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    /** What is done with the connection. */
    public interface Work<T extends @Nullable Object> {
        T on(Connection connection) throws SQLException;
    }

    private record Setting(String datasource, String statement) {}

    /** Fails only with a {@link StepError} or a {@link dev.lockstep.runtime.turns.TryAgain}. */
    public <T extends @Nullable Object> T use(@Nullable String datasource, CallSite site, Work<T> work) {
        try (Connection connection = datasources.named(datasource).getConnection()) {
            if (datasource != null && site.isolation() != null) {
                // Unlike JDBC's setter, this ends with the transaction, so the pooled connection keeps nothing.
                setOnce(
                        connection,
                        datasource,
                        "set transaction isolation level "
                                + site.isolation().name().replace('_', ' '));
            }
            if (datasource != null && transaction.getResource(GIVES_WAY) != null) {
                setOnce(connection, datasource, GIVES_WAY);
            }
            return within(site.deadline(), connection, work);
        } catch (SQLException e) {
            throw SqlErrors.of(e);
        } catch (BadValue e) {
            String type = e instanceof TooLarge ? "limit" : "data.failed";
            throw StepError.dooming(WorkflowError.of(type, String.valueOf(e.getMessage())));
        }
    }

    /** A bean may use any database, and a level can be set only before the first statement, so all are set at once. */
    public void isolateAll(CallSite site) {
        if (site.isolation() != null && site.isolation() != Unit.Isolation.READ_COMMITTED) {
            datasources.names().forEach(name -> use(name, site, connection -> true));
        }
    }

    /** Makes the current transaction wait only briefly for a lock, in each database that its table steps use. */
    public void giveWayToLocks(Preamble engines) {
        engines.owe(GIVES_WAY);
        transaction.putResource(GIVES_WAY, true);
    }

    private void setOnce(Connection connection, String datasource, String sql) throws SQLException {
        Setting key = new Setting(datasource, sql);
        if (transaction.getResource(key) == null) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
            transaction.putResource(key, true);
        }
    }

    private <T extends @Nullable Object> T within(@Nullable Instant deadline, Connection connection, Work<T> work)
            throws SQLException {
        if (deadline == null) {
            return work.on(connection);
        }
        Watchdog.Alarm alarm = watchdog.cancelAt(deadline, connection);
        try {
            return work.on(connection);
        } finally {
            alarm.disarm();
        }
    }
}
