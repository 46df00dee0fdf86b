package dev.lockstep.runtime.debug;

import dev.lockstep.runtime.data.Connections;
import dev.lockstep.runtime.turns.CallSite;
import java.sql.Statement;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a dry run's transaction from committing in any database, and makes the checks that a commit would. */
final class Rehearsal {
    /**
     * PostgreSQL runs the query of a held cursor at the commit, and this one fails. So a COMMIT that a bean sends as
     * SQL, past the container, rolls everything back. It needs no table and no privilege.
     */
    private static final String FORBID_COMMIT = "declare lockstep_dry_run cursor with hold for"
            + " select cast(concat('A debugging run that is not live cannot commit') as int)";

    /** Going back to the savepoint leaves the constraints deferred for the next unit. */
    private static final String CHECK_DEFERRED = "savepoint lockstep_check; set constraints all immediate;"
            + " rollback to lockstep_check; release lockstep_check";

    private final Connections connections;
    private final Set<Optional<String>> guarded = new HashSet<>();
    private final Set<Optional<String>> unchecked = new LinkedHashSet<>();

    Rehearsal(Connections connections) {
        this.connections = connections;
    }

    /** Comes before anything that may write to the datasource. */
    void enter(@Nullable String datasource, CallSite site) {
        if (guarded.add(Optional.ofNullable(datasource))) {
            execute(datasource, site, FORBID_COMMIT);
        }
        unchecked.add(Optional.ofNullable(datasource));
    }

    /** Throws the {@link StepError} of a deferred constraint that the unit has broken. */
    void checkUnit(CallSite site) {
        unchecked.forEach(datasource -> execute(datasource.orElse(null), site, CHECK_DEFERRED));
    }

    void beginUnit() {
        unchecked.clear();
    }

    private void execute(@Nullable String datasource, CallSite site, String sql) {
        connections.use(datasource, site, connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute(sql);
            }
        });
    }
}
