package dev.lockstep.runtime.rows;

import dev.lockstep.core.language.RowTrigger;
import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.data.Catalog;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.data.SqlErrors;
import dev.lockstep.runtime.data.Table;
import dev.lockstep.runtime.data.TableName;
import dev.lockstep.runtime.definitions.Changed;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.turns.Failures;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes the installed triggers those of a workflow's newest version, in the transaction that deploys or deactivates it.
 * New ones go in before old ones come out, under the table's lock, so each change is recorded by exactly one of them.
 */
@ApplicationScoped
public class Installer {
    @Inject
    Watches watches;

    @Inject
    Upkeep upkeep;

    @Inject
    Polling polling;

    @Inject
    Datasources datasources;

    @Inject
    Transactions transactions;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    /** What a trigger needs of its database, beyond its table. */
    public List<TableUse.Objection> objections(TableUse use) {
        if (!use.action().watches() || !datasources.has(use.datasource())) {
            return List.of();
        }
        return watches.in(
                use.datasource(),
                connection -> Stream.ofNullable(new WatchedDatabase(connection).missingGrant())
                        .map(grant -> new TableUse.Objection(
                                use.table(),
                                "A row trigger keeps its events in the schema lockstep_rows, which the database user may not"
                                        + " make or use. Have an administrator run: " + grant))
                        .toList());
    }

    static Stream<RowTrigger> triggers(Deployed deployed) {
        return deployed.definition().triggers().stream()
                .filter(RowTrigger.class::isInstance)
                .map(RowTrigger.class::cast);
    }

    void follow(@Observes Changed changed) {
        try {
            change(
                    changed.newest(),
                    changed.active() ? triggers(changed.newest()).toList() : List.of());
        } catch (StorageFailure | BadValue failure) {
            transaction.setRollbackOnly();
            throw refusal(failure);
        }
    }

    private void change(Deployed newest, List<RowTrigger> wanted) {
        List<Watch> before = watches.live(newest.name());
        List<Watch> unwanted = new ArrayList<>(before);
        for (RowTrigger trigger : wanted) {
            if (!datasources.has(trigger.datasource())) {
                throw new BadValue(datasources.unknown(String.valueOf(trigger.datasource())));
            }
            unwanted.remove(watches.in(trigger.datasource(), open -> watchFor(trigger, newest, before, open)));
        }
        for (Watch watch : unwanted) {
            watches.retire(watch);
            if (datasources.has(watch.datasource())) {
                watches.in(watch.datasource(), connection -> new WatchedDatabase(connection).remove(watch.sql()));
            }
        }
        if (!wanted.isEmpty()) {
            transactions.afterCommit(polling::lookAgain);
        }
    }

    private Watch watchFor(RowTrigger trigger, Deployed newest, List<Watch> before, Connection connection)
            throws SQLException {
        Table table = Catalog.table(connection, TableName.parse(trigger.table()));
        if (table == null) {
            throw new BadValue("There is no table '" + trigger.table() + "' any more.");
        }
        Set<String> all = table.columns().keySet();
        Recording recording = Recording.of(
                table,
                trigger.updates(),
                Objects.requireNonNullElse(trigger.needed(), all),
                Objects.requireNonNullElse(trigger.tested(), all));
        Watch earlier = before.stream()
                .filter(watch -> watch.trigger().equals(trigger.identity()))
                .findFirst()
                .orElse(null);
        if (earlier != null && earlier.recording().equals(recording)) {
            watches.handOver(earlier, newest.version());
            upkeep.putBack(earlier, connection);
            return earlier;
        }
        Watch watch = new Watch(
                Ids.next(), newest.name(), newest.version(), trigger.identity(), trigger.datasource(), recording, true);
        watches.add(watch);
        WatchedDatabase database = new WatchedDatabase(connection);
        database.install(watch.sql(), watch.workflow());
        // An earlier version with the same condition has taken the rows that match.
        if (trigger.existing() && earlier == null) {
            database.recordExisting(watch.sql(), table.form() == Table.Form.PARTITIONED);
        }
        return watch;
    }

    private static Refusal refusal(RuntimeException failure) {
        String passing = Failures.passingReason(failure);
        if (passing != null) {
            return Refusal.unavailable("a row trigger is waiting for " + passing, false);
        }
        return Refusal.conflict("The row triggers cannot be changed. "
                + (failure.getCause() instanceof SQLException sql ? SqlErrors.message(sql) : failure.getMessage()));
    }
}
