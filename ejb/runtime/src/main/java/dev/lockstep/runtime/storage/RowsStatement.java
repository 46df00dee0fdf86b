package dev.lockstep.runtime.storage;

import dev.lockstep.runtime.storage.Database.SqlFunction;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One statement over any number of rows of values. PostgreSQL spends more on setting a statement up than on a row, so
 * this is much cheaper than a JDBC batch, which runs the statement once for each.
 */
public final class RowsStatement {

    /** The type of a column of the rows, and how its values travel. */
    public enum Type {
        ID("uuid", String[]::new, id -> (id instanceof Columns.Identifier named ? named.uuid() : id).toString()),
        SMALLINT("smallint", Short[]::new, same -> same),
        INTEGER("integer", Integer[]::new, same -> same),
        BIGINT("bigint", Long[]::new, same -> same),
        BOOLEAN("boolean", Boolean[]::new, same -> same),
        TEXT("text", String[]::new, same -> same),
        BYTES("bytea", byte[][]::new, same -> same),
        TIME(
                "timestamptz",
                String[]::new,
                time -> Columns.storable((Instant) time).toString()),
        TEXTS(
                "text[]",
                String[]::new,
                texts -> Arrays.stream((String[]) texts)
                        .map(Columns::arrayElement)
                        .collect(Collectors.joining(",", "{", "}")));

        private final String sql;

        @SuppressWarnings("ImmutableEnumChecker") // these hold no state
        private final IntFunction<@Nullable Object[]> array;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<Object, Object> element;

        Type(String sql, IntFunction<@Nullable Object[]> array, Function<Object, Object> element) {
            this.sql = sql;
            this.array = array;
            this.element = element;
        }

        /**
         * The subquery hides the array's length from the planner, which would otherwise plan each run anew. PostgreSQL
         * has no array of arrays, so those travel as text.
         */
        private String unnested() {
            return this == TEXTS ? "unnest((select ?::text[]))::text[]" : "unnest((select ?::" + sql + "[]))";
        }

        /** A null gets the type that the driver would give a value, or the driver would prepare the statement again. */
        public Object bindable(@Nullable Object value) {
            return Columns.typed(value, this == TEXT ? "varchar" : this == TEXTS ? "_varchar" : sql);
        }
    }

    private final List<Type> types;
    private final String forOne;
    private final String forMany;

    /** @param sql with {@code %s} in the place of a query that yields the rows */
    public RowsStatement(String sql, List<Type> types) {
        this.types = types;
        this.forOne = sql.formatted(select(type -> "?::" + type.sql));
        this.forMany = sql.formatted(select(Type::unnested));
    }

    public <T> List<T> list(Database database, SqlFunction<ResultSet, T> reader, List<@Nullable Object[]> rows) {
        return list(database, new Preamble(), reader, rows);
    }

    public <T> List<T> list(
            Database database, Preamble preamble, SqlFunction<ResultSet, T> reader, List<@Nullable Object[]> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        Object[] values = new Object[types.size()];
        boolean one = rows.size() == 1;
        Arrays.setAll(values, column -> one ? types.get(column).bindable(rows.get(0)[column]) : array(rows, column));
        return database.list(preamble.before(one ? forOne : forMany), reader, values);
    }

    private Object array(List<@Nullable Object[]> rows, int column) {
        Type type = types.get(column);
        @Nullable Object[] array = type.array.apply(rows.size());
        for (int i = 0; i < array.length; i++) {
            Object value = rows.get(i)[column];
            array[i] = value == null ? null : type.element.apply(value);
        }
        return array;
    }

    private String select(Function<Type, String> column) {
        return types.stream().map(column).collect(Collectors.joining(", ", "select ", ""));
    }
}
