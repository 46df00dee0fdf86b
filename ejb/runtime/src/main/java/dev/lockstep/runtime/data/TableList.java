package dev.lockstep.runtime.data;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.StorageFailure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables that an author can choose from, by the catalog as it is now. A null datasource is the engine's own. */
@ApplicationScoped
public class TableList {
    @Inject
    Datasources datasources;

    /** As an author would write them, in order. */
    public List<String> names(@Nullable String datasource) {
        return read(datasource, Catalog::names).stream()
                .map(TableName::toString)
                .sorted()
                .toList();
    }

    public Table table(@Nullable String datasource, String name) {
        return read(datasource, connection -> Optional.ofNullable(Catalog.table(connection, TableName.parse(name))))
                .orElseThrow(() -> Refusal.notFound("There is no table '" + name + "'."));
    }

    private <T> T read(@Nullable String datasource, Connections.Work<T> work) {
        if (datasource != null && !datasources.has(datasource)) {
            throw Refusal.notFound(datasources.unknown(datasource));
        }
        try (Connection connection = datasources.named(datasource).getConnection()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }
}
