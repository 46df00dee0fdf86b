package dev.lockstep.launcher.database;

import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.terminal.Text;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What one statement gave: its rows, or how many it changed. */
public record SqlResult(long count, List<String> columns, List<List<@Nullable Object>> rows) {
    private static final int MAX_ROWS = 100_000;

    /** Runs the statements in one transaction. */
    public static List<SqlResult> of(String sql, Database database) throws SQLException {
        var results = new ArrayList<SqlResult>();
        try (var connection = database.connect();
                var statement = connection.createStatement()) {
            // One statement is atomic by itself, and some, such as CREATE DATABASE, refuse to be in a transaction.
            int semicolon = sql.indexOf(';');
            boolean several = semicolon >= 0 && !sql.substring(semicolon + 1).isBlank();
            connection.setAutoCommit(!several);
            statement.setEscapeProcessing(false);
            statement.setMaxRows(MAX_ROWS + 1);
            for (boolean hasRows = statement.execute(sql);
                    hasRows || statement.getLargeUpdateCount() != -1;
                    hasRows = statement.getMoreResults()) {
                results.add(
                        hasRows
                                ? read(statement.getResultSet())
                                : new SqlResult(statement.getLargeUpdateCount(), List.of(), List.of()));
            }
            if (several) {
                connection.commit();
            }
        }
        return results;
    }

    public String table() {
        if (columns.isEmpty()) {
            return count == 0 ? "done" : count == 1 ? "1 row changed" : count + " rows changed";
        }
        var lines = new ArrayList<>(List.of(columns));
        rows.forEach(row -> lines.add(row.stream().map(SqlResult::text).toList()));
        int[] widths = new int[columns.size()];
        for (List<String> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], line.get(i).length());
            }
        }
        var table = new StringJoiner("\n");
        for (List<String> line : lines) {
            var cells = new StringJoiner(" | ");
            for (int i = 0; i < widths.length; i++) {
                cells.add(line.get(i) + " ".repeat(widths[i] - line.get(i).length()));
            }
            table.add(cells.toString().stripTrailing());
        }
        return table.toString();
    }

    private static SqlResult read(ResultSet found) throws SQLException {
        var columns = new ArrayList<String>();
        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
            columns.add(found.getMetaData().getColumnLabel(i));
        }
        var rows = new ArrayList<List<@Nullable Object>>();
        while (found.next()) {
            var row = new ArrayList<@Nullable Object>();
            for (int i = 1; i <= columns.size(); i++) {
                row.add(value(found, i));
            }
            rows.add(row);
        }
        if (rows.size() > MAX_ROWS) {
            throw new Refusal("A statement gave more than %d rows, and nothing was committed. Add a LIMIT, or use psql."
                    .formatted(MAX_ROWS));
        }
        return new SqlResult(rows.size(), columns, rows);
    }

    /** Numbers and truth values keep their type for JSON. All else is text, as PostgreSQL writes it. */
    private static @Nullable Object value(ResultSet row, int column) throws SQLException {
        return switch (row.getMetaData().getColumnType(column)) {
            case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC -> row.getObject(column);
            default ->
                row.getMetaData().getColumnTypeName(column).equals("bool")
                        ? row.getObject(column)
                        : row.getString(column);
        };
    }

    private static String text(@Nullable Object value) {
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : Text.escape(Objects.toString(value, ""));
    }
}
