package dev.lockstep.runtime.data;

import dev.lockstep.runtime.turns.CallSite;
import dev.lockstep.runtime.turns.Transactions;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Finds the bad ones among rows that the database refused together, by trying halves in a transaction that is rolled
 * back. That is far cheaper than a commit for each row's turn. It is only a guess, since the rest of the rows'
 * transaction is gone: it says whom to run alone, and never whom to blame.
 */
@ApplicationScoped
public class RowSieve {
    @Inject
    Connections connections;

    @Inject
    Transactions transactions;

    /** The steps whose rows are refused again. Empty if that cannot be told. No transaction may be open. */
    public List<CallSite> suspects(PendingRows refused) {
        List<CallSite> suspects = new ArrayList<>();
        PendingRows.Target target = refused.target;
        if (target == null) {
            return suspects;
        }
        try {
            return transactions.inNew(() -> connections.use(target.place().datasource(), target.site(), connection -> {
                sift(refused, 0, refused.inserts.size(), connection, suspects);
                throw new CancellationException("The rows were only tried.");
            }));
        } catch (CancellationException rolledBack) {
            return suspects;
        } catch (RuntimeException willShowWhenTheyRunAlone) {
            return List.of();
        }
    }

    private static void sift(PendingRows rows, int from, int to, Connection connection, List<CallSite> suspects)
            throws SQLException {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            siftUnlessTaken(rows, from, middle, connection, suspects);
            siftUnlessTaken(rows, middle, to, connection, suspects);
        } else {
            suspects.add(rows.sites.get(from));
        }
    }

    private static void siftUnlessTaken(
            PendingRows rows, int from, int to, Connection connection, List<CallSite> suspects) throws SQLException {
        // A connection in a container transaction refuses JDBC's own savepoints.
        try (Statement statement = connection.createStatement()) {
            statement.execute("savepoint sieve");
            try {
                TableStatement.runAll(rows.inserts.subList(from, to), connection);
            } catch (SQLException e) {
                if (SqlErrors.of(e) instanceof TryAgain) {
                    throw e;
                }
                statement.execute("rollback to sieve");
                sift(rows, from, to, connection, suspects);
            }
        }
    }
}
