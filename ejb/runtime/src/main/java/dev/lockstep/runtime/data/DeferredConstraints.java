package dev.lockstep.runtime.data;

import dev.lockstep.core.tables.TableUse;
import dev.lockstep.runtime.timers.Chore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows which tables are checked only at the commit. Writes to those must not share one: a neighbour's row could make a
 * broken constraint hold.
 */
@ApplicationScoped
public class DeferredConstraints implements Chore {
    private static final System.Logger LOG = System.getLogger(DeferredConstraints.class.getName());

    private final Set<Optional<String>> wanted = ConcurrentHashMap.newKeySet();
    private final Map<Optional<String>, Set<TableName>> tables = new ConcurrentHashMap<>();

    @Inject
    Datasources datasources;

    /** It never waits for a database: what is not known yet counts as deferred. */
    public boolean mayBeWritten(List<TableUse> uses) {
        for (TableUse use : uses) {
            if (use.action().writes()) {
                Optional<String> datasource = Optional.ofNullable(use.datasource());
                Set<TableName> deferred = tables.get(datasource);
                if (deferred == null) {
                    wanted.add(datasource);
                    return true;
                }
                if (!deferred.isEmpty()
                        && deferred.contains(TableName.parse(use.table().text()))) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void run() {
        for (Optional<String> datasource : wanted) {
            if (datasources.has(datasource.orElse(null))) {
                try (Connection connection =
                        datasources.named(datasource.orElse(null)).getConnection()) {
                    read(datasource.orElse(null), connection);
                } catch (SQLException e) {
                    tables.remove(datasource);
                    LOG.log(System.Logger.Level.DEBUG, "Deferred constraints are unknown, so no commit is shared.", e);
                }
            }
        }
    }

    @Override
    public Duration period() {
        return Duration.ofSeconds(2);
    }

    void read(@Nullable String datasource, Connection connection) throws SQLException {
        tables.put(Optional.ofNullable(datasource), Set.copyOf(Catalog.checkedAtCommit(connection)));
        wanted.add(Optional.ofNullable(datasource));
    }
}
