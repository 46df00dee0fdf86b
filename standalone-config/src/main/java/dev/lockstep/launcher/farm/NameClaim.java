package dev.lockstep.launcher.farm;

import dev.lockstep.launcher.process.Refusal;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run's hold on a node name. Recovery rolls back the prepared branches of its name that it knows nothing of, so two
 * live nodes must never share one. Every connection that acts for the name has the run as its application name.
 */
record NameClaim(String name, String folder, String broker, String run) {
    /** A holder that has been silent for this long, while the database was up, is dead or frozen. */
    private static final String SILENCE = "interval '10 seconds'";

    /** The name's row. The run is empty after a clean stop. */
    record Holder(
            int number, String folder, String broker, String run, String seenAt, boolean silent, boolean connected) {}

    /** Waits to see whether the holder lives, if that is in doubt. Null for a new name. */
    @Nullable
    Holder awaitFree(SharedTables tables) throws SQLException, InterruptedException {
        Holder first = holder(tables);
        Holder now = first;
        // This folder's lock is ours, so its last run has ended, unless the folder is a copy.
        while (now != null
                && !now.run().isEmpty()
                && !now.silent()
                && (now.connected() || !now.folder().equals(folder))) {
            if (!now.seenAt().equals(Objects.requireNonNull(first).seenAt())) {
                throw taken();
            }
            Thread.sleep(200);
            now = holder(tables);
        }
        return now;
    }

    /** Takes the name from that holder, unless it has stirred or another was quicker. Yields the name's number. */
    int take(SharedTables tables, @Nullable Holder from) throws SQLException {
        tables.connection().setClientInfo("ApplicationName", run);
        List<String> number = tables.column("""
                INSERT INTO lockstep_farm.node_name AS held (name, folder, broker, run, seen_at) VALUES (?, ?, ?, ?, now())
                ON CONFLICT (name) DO UPDATE
                SET folder = excluded.folder, broker = excluded.broker, run = excluded.run, seen_at = now()
                WHERE held.seen_at::text = ? RETURNING number""", name, folder, broker, run, from == null ? "" : from.seenAt());
        if (number.isEmpty()) {
            throw taken();
        }
        // Also those of runs before the last, whose successor may have died at this very point.
        String end = """
                SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                WHERE datname = current_database() AND starts_with(application_name, ?) AND application_name <> ?""";
        while (tables.column(end, runPrefix(name), run).contains("f")) {
            // One had not ended in time, or had just ended by itself.
        }
        return Integer.parseInt(number.get(0));
    }

    /** False once the name is another run's. */
    boolean renew(SharedTables tables) throws SQLException {
        tables.connection().setClientInfo("ApplicationName", run);
        return tables.update("UPDATE lockstep_farm.node_name SET seen_at = now() WHERE run = ?", run);
    }

    void release(SharedTables tables) throws SQLException {
        tables.update("UPDATE lockstep_farm.node_name SET run = NULL WHERE run = ?", run);
    }

    /** The live nodes that have an outside broker where this one has its own, or the reverse. */
    List<String> othersOfAnotherKind(SharedTables tables) throws SQLException {
        return tables.column("""
                SELECT name FROM lockstep_farm.node_name
                WHERE name <> ? AND (broker = '') <> ? AND run IS NOT NULL AND seen_at > now() -
                """ + SILENCE, name, broker.isEmpty());
    }

    static String runPrefix(String name) {
        return "lockstep " + name + " ";
    }

    private @Nullable Holder holder(SharedTables tables) throws SQLException {
        try (var query = tables.prepare("""
                SELECT number, folder, broker, coalesce(run, ''), seen_at::text,
                       greatest(seen_at, pg_postmaster_start_time()) < now() - %s,
                       EXISTS (SELECT FROM pg_stat_activity WHERE application_name = run)
                FROM lockstep_farm.node_name WHERE name = ?""".formatted(SILENCE), name);
                var row = query.executeQuery()) {
            return row.next()
                    ? new Holder(
                            row.getInt(1),
                            row.getString(2),
                            row.getString(3),
                            row.getString(4),
                            row.getString(5),
                            row.getBoolean(6),
                            row.getBoolean(7))
                    : null;
        }
    }

    private Refusal taken() {
        return new Refusal(
                ("A node named %s is running on this database. Stop it, or give this one an empty data folder"
                                + " and a name of its own.")
                        .formatted(name));
    }
}
