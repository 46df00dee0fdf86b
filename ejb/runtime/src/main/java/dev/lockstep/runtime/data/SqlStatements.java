package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs {@code sql} steps in the current container transaction. */
@ApplicationScoped
public class SqlStatements {
    private final Recent<Signature, Parameters> described = new Recent<>();

    @Inject
    Connections connections;

    private record Signature(@Nullable String datasource, String statement, List<String> types) {}

    /** Yields {@code {count, rows}}, or throws a {@code StepError} or a {@code TryAgain}. */
    public Map<String, @Nullable Object> run(Effect.Sql sql, CallSite site) {
        return connections.use(sql.datasource(), site, connection -> run(sql, connection));
    }

    Map<String, @Nullable Object> run(Effect.Sql sql, Connection connection) throws SQLException {
        Signature signature = new Signature(
                sql.datasource(),
                sql.statement(),
                sql.values().stream().map(Parameters::typeOf).toList());
        Parameters parameters =
                described.get(signature, () -> Parameters.describe(connection, sql.statement(), sql.values()));
        try (PreparedStatement statement = connection.prepareStatement(sql.statement())) {
            parameters.bind(statement, sql.values());
            Rows rows = Rows.of(statement, Rows.MOST);
            Map<String, @Nullable Object> result = new LinkedHashMap<>();
            result.put("count", rows.count());
            result.put("rows", rows.rows());
            return Values.mapOfValues(result);
        } catch (SQLException | RuntimeException e) {
            described.forget(signature);
            throw e;
        }
    }
}
