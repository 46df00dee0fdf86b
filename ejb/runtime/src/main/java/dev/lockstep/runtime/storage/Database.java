package dev.lockstep.runtime.storage;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs whole statements on the engine's database: in the container's transaction, or with none, each by itself. */
@ApplicationScoped
public class Database {
    @Resource(lookup = "java:/jdbc/Lockstep")
    DataSource source;

    /** Yields the number of rows changed. */
    public int update(String sql, @Nullable Object... values) {
        return prepared(sql, statement -> {
            Columns.bind(statement, values);
            return statement.executeUpdate();
        });
    }

    /** Runs the statement once for each row of values, in one round trip. */
    public int[] batch(String sql, List<@Nullable Object[]> rows) {
        if (rows.isEmpty()) {
            return new int[0];
        }
        if (rows.size() == 1) {
            return new int[] {update(sql, rows.get(0))};
        }
        return prepared(sql, statement -> {
            for (@Nullable Object[] values : rows) {
                Columns.bind(statement, values);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }

    /** The query may come after one other statement that yields no rows. */
    public <T> List<T> list(String sql, SqlFunction<ResultSet, T> reader, @Nullable Object... values) {
        return prepared(sql, statement -> {
            Columns.bind(statement, values);
            List<T> found = new ArrayList<>();
            if (!statement.execute()) {
                statement.getMoreResults();
            }
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    found.add(reader.apply(rows));
                }
            }
            return found;
        });
    }

    public <T> @Nullable T first(String sql, SqlFunction<ResultSet, T> reader, @Nullable Object... values) {
        List<T> found = list(sql, reader, values);
        return found.isEmpty() ? null : found.get(0);
    }

    /** Whether the query yields a row. */
    public boolean exists(String sql, @Nullable Object... values) {
        return !list(sql, row -> true, values).isEmpty();
    }

    /** Runs a statement for its effect, whatever it yields. */
    public void execute(String sql, @Nullable Object... values) {
        prepared(sql, statement -> {
            Columns.bind(statement, values);
            return statement.execute();
        });
    }

    /** Holds a lock on a name until the transaction ends. */
    public void lock(String name) {
        execute("select pg_advisory_xact_lock(hashtextextended(?, 0))", "lockstep:" + name);
    }

    /** Joins the database to the transaction now. Resources commit in the order in which they joined. */
    public void enlist() {
        try {
            source.getConnection().close();
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }

    private <T> T prepared(String sql, SqlFunction<PreparedStatement, T> work) {
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            return work.apply(statement);
        } catch (SQLException e) {
            throw new StorageFailure(e);
        }
    }

    public interface SqlFunction<A, R> {
        R apply(A argument) throws SQLException;
    }
}
