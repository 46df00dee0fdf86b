package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the table steps in the current container transaction, and checks them at deployment. */
@ApplicationScoped
public class Tables {
    private final Recent<Place, Table> known = new Recent<>();

    @Inject
    Connections connections;

    @Inject
    Datasources datasources;

    @Inject
    DeferredConstraints deferred;

    record Place(@Nullable String datasource, String table) {}

    /** Yields what the step does, or throws a {@code StepError} or a {@code TryAgain}. */
    public @Nullable Object run(Effect.Table effect, CallSite site) {
        return run(effect, site, (table, connection) -> new RowOperations(table, connection).run(effect.operation()));
    }

    /**
     * Does a {@code create}, and yields its row.
     *
     * @param earlier the row of a try that was rolled back, whose generated values it gets again; empty at first
     */
    public @Nullable Object createAgain(Effect.Table effect, Map<String, @Nullable Object> earlier, CallSite site) {
        TableOperation.Create create = (TableOperation.Create) effect.operation();
        return run(effect, site, (table, connection) -> new RepeatedCreate(table, connection).run(create, earlier));
    }

    private interface Work {
        @Nullable
        Object on(Table table, Connection connection) throws SQLException;
    }

    private @Nullable Object run(Effect.Table effect, CallSite site, Work work) {
        Place place = new Place(effect.datasource(), effect.table());
        return use(place, site, connection -> Optional.ofNullable(work.on(table(place, connection), connection)))
                .orElse(null);
    }

    /**
     * Takes a {@code create} whose row nobody asks for, to be written with others. The caller must {@link #write} those
     * before anything else touches a database, and must not need to know which of them failed.
     *
     * @return false if the step must be run now
     */
    public boolean postpone(Effect.Table effect, CallSite site, PendingRows pending) {
        Place place = new Place(effect.datasource(), effect.table());
        Table table = known.ifFresh(place);
        if (table == null || !(effect.operation() instanceof TableOperation.Create create) || create.yields()) {
            return false;
        }
        TableStatement insert;
        try {
            insert = TableStatement.insert(table, create.values());
        } catch (BadValue toldWhenRun) {
            return false;
        }
        if (!pending.takes(place, insert)) {
            write(pending);
        }
        pending.add(new PendingRows.Target(place, site), insert);
        return true;
    }

    /** Fails as {@link #run} does. */
    public void write(PendingRows pending) {
        PendingRows.Target target = pending.target;
        if (target != null) {
            pending.writing = true;
            use(target.place(), target.site(), connection -> TableStatement.runAll(pending.inserts, connection));
            pending.clear();
        }
    }

    /** Why the use cannot work, by the catalog as it is now. An unknown datasource is for the caller to object to. */
    public List<TableUse.Objection> objections(TableUse use) {
        String datasource = use.datasource();
        if (!datasources.has(datasource)) {
            return List.of();
        }
        known.forget(new Place(datasource, use.table().text()));
        try (Connection connection = datasources.named(datasource).getConnection()) {
            if (use.action().writes()) {
                deferred.read(datasource, connection);
            }
            return TableCheck.objections(use, connection);
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }

    private <T> T use(Place place, CallSite site, Connections.Work<T> work) {
        return connections.use(place.datasource(), site, connection -> {
            try {
                return work.on(connection);
            } catch (SQLException | BadValue e) {
                // Perhaps the table has changed. The engine runs a failed step once more, alone, before it believes it.
                if (!SqlErrors.brokeConstraint(e)) {
                    known.forget(place);
                }
                throw e;
            }
        });
    }

    private Table table(Place place, Connection connection) throws SQLException {
        return known.get(place, () -> {
            Table table = Catalog.table(connection, TableName.parse(place.table()));
            if (table == null) {
                throw new BadValue("There is no table '" + place.table() + "' any more. Bring it back and retry,"
                        + " or deploy a version that does without it.");
            }
            return table;
        });
    }
}
