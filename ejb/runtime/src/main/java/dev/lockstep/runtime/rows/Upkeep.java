package dev.lockstep.runtime.rows;

import dev.lockstep.runtime.data.Catalog;
import dev.lockstep.runtime.data.TableName;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Puts back triggers that have vanished, and clears away those that nobody wants. */
@ApplicationScoped
public class Upkeep implements Chore {
    @Inject
    Watches watches;

    @Inject
    Database database;

    @Inject
    Transactions transactions;

    @Inject
    DeadLetters deadLetters;

    @Override
    public Duration period() {
        return Duration.ofSeconds(5);
    }

    @Override
    public void run() {
        RuntimeException failure = null;
        for (Watch watch : watches.reachable()) {
            try {
                if (!watch.live() || watches.in(watch.datasource(), connection -> hasVanished(watch, connection))) {
                    transactions.inNew(() -> tend(watch));
                }
            } catch (RuntimeException e) {
                // One database that is down must not keep the others' triggers from being tended.
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private boolean tend(Watch seen) {
        database.lock("workflow:" + seen.workflow());
        Watch watch = watches.find(seen.id());
        return watch != null
                && watches.in(
                        watch.datasource(),
                        connection -> watch.live() ? putBack(watch, connection) : clearAway(watch, connection));
    }

    /** Yields whether it had to. The caller holds the workflow's lock. */
    boolean putBack(Watch watch, Connection connection) throws SQLException {
        WatchedDatabase watched = new WatchedDatabase(connection);
        // The trigger may have stayed on a table that has given up its name.
        if (!hasVanished(watch, connection) || !watched.remove(watch.sql())) {
            return false;
        }
        watched.install(watch.sql(), watch.workflow());
        TableName table = watch.recording().table();
        deadLetters.addUnreplayable(
                Map.of("table", table.toString()),
                Map.of("workflow", watch.workflow()),
                "The trigger of the workflow '" + watch.workflow() + "' was missing from the table '" + table
                        + "', and has been put back. Rows written meanwhile have started nothing.");
        return true;
    }

    /** Dropping the trigger waits for every writer that had it, so after that no event is still to come. */
    private boolean clearAway(Watch watch, Connection connection) throws SQLException {
        WatchedDatabase watched = new WatchedDatabase(connection);
        boolean done = watched.remove(watch.sql())
                && (!watched.hasEventTable()
                        || watched.pending(List.of(watch.id())).isEmpty());
        if (done) {
            watches.delete(watch);
        }
        return done;
    }

    private static boolean hasVanished(Watch watch, Connection connection) throws SQLException {
        return !new WatchedDatabase(connection).isInstalled(watch.sql())
                && Catalog.table(connection, watch.recording().table()) != null;
    }
}
