package dev.lockstep.runtime.doctor;

import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reports broken invariants and in-doubt transactions. It changes nothing, and may run beside any load. */
@ApplicationScoped
public class Doctor {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    @Inject
    Database database;

    @Inject
    Datasources datasources;

    @Inject
    Transactions transactions;

    @Inject
    WaitCheck waits;

    public Map<String, @Nullable Object> examine() {
        List<Violation> violations = transactions.inNew(TIMEOUT, () -> {
            // One snapshot, in which every turn is either whole or absent.
            database.execute("set transaction isolation level repeatable read, read only");
            List<Violation> found = new ArrayList<>();
            for (Invariant invariant : Invariant.ALL) {
                found.addAll(invariant.check(database));
            }
            found.addAll(waits.check());
            return found;
        });
        List<Map<String, @Nullable Object>> inDoubt = new ArrayList<>();
        List<Violation> all = new ArrayList<>(violations);
        findInDoubt(null, inDoubt, all);
        datasources.names().forEach(name -> findInDoubt(name, inDoubt, all));
        return Document.of("ok", all.isEmpty() && inDoubt.isEmpty())
                .and("violations", all.stream().map(Violation::toValue).toList())
                .and("inDoubt", inDoubt)
                .toMap();
    }

    /** Every two-phase commit is prepared for a moment, so only those that have been for a second are listed. */
    private void findInDoubt(
            @Nullable String datasource, List<Map<String, @Nullable Object>> inDoubt, List<Violation> violations) {
        String name = datasource == null ? "lockstep" : datasource;
        try (Connection connection = datasources.named(datasource).getConnection();
                PreparedStatement query = connection.prepareStatement("""
                        select gid, prepared from pg_prepared_xacts
                        where database = current_database() and prepared < clock_timestamp() - interval '1 second'
                        order by prepared
                        """);
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                inDoubt.add(Document.of("datasource", name)
                        .and("xid", rows.getString("gid"))
                        .and("preparedAt", Columns.instant(rows, "prepared"))
                        .toMap());
            }
        } catch (SQLException e) {
            violations.add(new Violation("reachable", null, "The datasource '" + name + "' cannot be examined."));
        }
    }
}
