package dev.lockstep.launcher.farm;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.process.Refusal;
import java.sql.SQLException;
import java.util.Collection;

/**
 * A start at which a name's messages or its transaction log would be somewhere else than at the last. Nothing is carried
 * over, so the operator must say that the queues are empty, and nothing may be in doubt.
 */
record Move(NameClaim claim, NameClaim.Holder last) {
    /** Narayana puts the node's name after the transaction's own id. */
    private static final int NAME_OFFSET = 28;

    void check(SharedTables tables, Collection<Database> databases, boolean confirmed) throws SQLException {
        boolean otherFolder = claim.broker().isEmpty()
                && last.broker().isEmpty()
                && !last.folder().equals(claim.folder());
        if (!otherFolder && claim.broker().equals(last.broker())) {
            return;
        }
        String before = "The node %s was last served %s."
                .formatted(
                        claim.name(),
                        otherFolder
                                ? "from another data folder, which holds its queues and its transaction log"
                                : last.broker().isEmpty()
                                        ? "with its embedded broker"
                                        : "with --broker-url " + last.broker());
        boolean logMoves = claim.broker().isEmpty() || last.broker().isEmpty();
        // After a crash a branch may be prepared in the broker alone, where we cannot look.
        if (logMoves && ((!otherFolder && !last.run().isEmpty()) || hasLogRecords(tables) || hasPrepared(databases))) {
            throw new Refusal(
                    before + " It may have transactions in doubt, which this start could not settle. Serve it as"
                            + " before until `lockstep doctor` lists none, and stop it with Ctrl-C or SIGTERM.");
        }
        if (!confirmed) {
            throw new Refusal(before + " Messages that wait there would not be read. Serve it as before; or, once those"
                    + " queues are empty, add --switch-broker.");
        }
    }

    static String logPrefix(int number) {
        return "lockstep_farm.log_" + number + "_";
    }

    private boolean hasLogRecords(SharedTables tables) throws SQLException {
        String table = logPrefix(last.number()) + "jbosststxtable";
        return !tables.column("SELECT 1 WHERE to_regclass(?) IS NOT NULL", table)
                        .isEmpty()
                && !tables.column("SELECT 1 FROM " + table + " WHERE typename LIKE '%/AtomicAction' LIMIT 1")
                        .isEmpty();
    }

    private boolean hasPrepared(Collection<Database> databases) throws SQLException {
        for (Database database : databases) {
            try (var each = SharedTables.open(database)) {
                if (!each.column("""
                        SELECT gid FROM pg_prepared_xacts
                        WHERE CASE WHEN gid ~ '^131077_[A-Za-z0-9+/=]+_'
                              THEN substring(decode(split_part(gid, '_', 2), 'base64') FROM ?) = convert_to(?, 'UTF8') END
                        """, NAME_OFFSET + 1, claim.name()).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }
}
