package dev.lockstep.runtime.data;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a statement yielded.
 *
 * @param count of the rows it returned, or else of those it changed
 * @param rows maps from column to value
 */
record Rows(long count, List<@Nullable Object> rows) {
    static final int MOST = 10_000;

    /** Few, since nothing is known yet of how large they are. */
    private static final int FIRST_FETCH = 8;

    private static final int LARGEST_FETCH = 1000;

    /** Runs the statement, and reads its rows through a cursor, so that too many are refused before they are held. */
    static Rows of(PreparedStatement statement, long most) throws SQLException {
        statement.setFetchSize(FIRST_FETCH);
        if (!statement.execute()) {
            return new Rows(Math.max(0, statement.getLargeUpdateCount()), Values.list(List.of()));
        }
        try (ResultSet result = statement.getResultSet()) {
            List<@Nullable Object> rows = read(result, most);
            return new Rows(rows.size(), rows);
        }
    }

    private static List<@Nullable Object> read(ResultSet result, long most) throws SQLException {
        Map<String, ColumnType> columns = columns(result.getMetaData());
        List<Object> rows = new ArrayList<>();
        long bytes = 0;
        long largest = 1;
        while (result.next()) {
            if (rows.size() == most) {
                throw new TooLarge("The result has more than the limit of " + most
                        + " rows. Narrow it, or work through it in chunks with a limit.");
            }
            Map<String, @Nullable Object> row = row(result, columns);
            bytes += Values.size(row);
            Values.checkSize(bytes);
            rows.add(row);
            largest = Math.max(largest, Values.size(row));
            long fitting = (Limits.VALUE_SIZE - bytes) / largest + 1;
            result.setFetchSize((int) Math.min(fitting, Math.min(LARGEST_FETCH, 8L * rows.size())));
        }
        return Values.listOfValues(rows.toArray());
    }

    private static Map<String, @Nullable Object> row(ResultSet result, Map<String, ColumnType> columns)
            throws SQLException {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (var column : columns.entrySet()) {
            row.put(column.getKey(), Cells.read(result, row.size() + 1, column.getValue()));
        }
        return Values.mapOfValues(row);
    }

    private static Map<String, ColumnType> columns(ResultSetMetaData shape) throws SQLException {
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
            String name = shape.getColumnLabel(i);
            if (columns.put(name, ColumnType.of(shape.getColumnType(i), shape.getColumnTypeName(i))) != null) {
                throw new BadValue(
                        "The result has two columns named " + Values.quote(name) + ". Rename one of them with AS.");
            }
        }
        return columns;
    }
}
