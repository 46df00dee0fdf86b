package dev.lockstep.runtime.data;

import dev.lockstep.core.tables.TableOperation.Filter;
import dev.lockstep.core.tables.TableOperation.Operator;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One statement on one table. Its text holds only names and types from the catalog; every value is bound. */
final class TableStatement {
    private final Table table;
    private final StringBuilder text = new StringBuilder();
    private final List<@Nullable String> bound = new ArrayList<>();

    private TableStatement(Table table) {
        this.table = table;
    }

    static TableStatement select(Table table, String columns) {
        return new TableStatement(table)
                .then("select " + columns + " from " + table.name().sql());
    }

    static TableStatement insert(Table table, Map<String, @Nullable Object> values) {
        return insert(table, values, false);
    }

    /** With {@code overriding}, an identity column takes the value that it is given. */
    static TableStatement insert(Table table, Map<String, @Nullable Object> values, boolean overriding) {
        TableStatement insert =
                new TableStatement(table).then("insert into " + table.name().sql());
        StringJoiner columns = new StringJoiner(", ", " (", ")").setEmptyValue("");
        StringJoiner places = new StringJoiner(", ", " values (", ")").setEmptyValue(" default values");
        values.forEach((name, value) -> {
            Column column = table.column(name);
            columns.add(column.sql());
            places.add(insert.bind(column, column.sqlType(), column.type(), value));
        });
        return insert.then(columns + (overriding ? " overriding system value" : "") + places);
    }

    static TableStatement update(Table table, Map<String, @Nullable Object> values) {
        TableStatement update =
                new TableStatement(table).then("update " + table.name().sql());
        StringJoiner assignments = new StringJoiner(", ", " set ", "");
        values.forEach((name, value) -> {
            Column column = table.column(name);
            assignments.add(column.sql() + " = " + update.bind(column, column.sqlType(), column.type(), value));
        });
        return update.then(assignments.toString());
    }

    static TableStatement delete(Table table) {
        return new TableStatement(table).then("delete from " + table.name().sql());
    }

    TableStatement where(List<Filter> filters) {
        StringJoiner tests = new StringJoiner(" and ", " where ", "").setEmptyValue("");
        filters.forEach(filter -> tests.add(test(table.column(filter.column()), filter.operator(), filter.value())));
        return then(tests.toString());
    }

    TableStatement orderBy(List<Order> orders) {
        StringJoiner columns = new StringJoiner(", ", " order by ", "").setEmptyValue("");
        orders.forEach(order -> columns.add(table.column(order.column()).sql() + (order.descending() ? " desc" : "")));
        return then(columns.toString());
    }

    TableStatement limit(long limit) {
        bound.add(Long.toString(limit));
        return then(" limit cast(? as bigint)");
    }

    /** The lock that an update takes: it keeps other writers out, but not new rows that refer to this one. */
    TableStatement locking(boolean lock) {
        return then(lock && table.form() != Table.Form.VIEW ? " for no key update" : "");
    }

    TableStatement returning(boolean wanted) {
        return then(wanted ? " returning *" : "");
    }

    Rows run(Connection connection, long mostRows) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(text.toString())) {
            bindTo(statement);
            return Rows.of(statement, mostRows);
        }
    }

    /** Runs statements that are {@linkplain #isLike alike}, one after the other, in one round trip. */
    static int[] runAll(List<TableStatement> alike, Connection connection) throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement(alike.get(0).text.toString())) {
            for (TableStatement each : alike) {
                each.bindTo(statement);
                statement.addBatch();
            }
            return statement.executeBatch();
        } catch (BatchUpdateException failed) {
            // Its own message repeats the statement with its values.
            throw Objects.requireNonNullElse(failed.getNextException(), failed);
        }
    }

    /** Whether the two differ only in their values. */
    boolean isLike(TableStatement other) {
        return text.compareTo(other.text) == 0;
    }

    long boundCharacters() {
        return bound.stream()
                .mapToLong(value -> value == null ? 0 : value.length())
                .sum();
    }

    private void bindTo(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < bound.size(); i++) {
            statement.setObject(i + 1, bound.get(i), Types.OTHER);
        }
    }

    private TableStatement then(String more) {
        text.append(more);
        return this;
    }

    private String test(Column column, Operator operator, @Nullable Object value) {
        // The json type has no equality.
        String name = column.sql() + (column.sqlType().equals("json") ? "::jsonb" : "");
        if (value == null) {
            return switch (operator) {
                case EQ -> name + " is null";
                case NE -> name + " is not null";
                default -> throw new BadValue(about(column, operator) + " is null, which no row can match.");
            };
        }
        return switch (operator) {
            case EQ -> name + " = " + compared(column, value);
            case NE -> name + " is distinct from " + compared(column, value);
            case LT -> name + " < " + compared(column, value);
            case LE -> name + " <= " + compared(column, value);
            case GT -> name + " > " + compared(column, value);
            case GE -> name + " >= " + compared(column, value);
            case LIKE -> like(column, value);
            case IN -> among(column, name, Values.asList(value, about(column, operator)));
        };
    }

    private String like(Column column, Object pattern) {
        // A citext has a like of its own, which ignores case.
        String type = column.sqlType().endsWith("citext") ? column.sqlType() : "text";
        return column.sql() + "::" + type + " like " + bind(column, type, new ColumnType(Kind.TEXT, false), pattern);
    }

    private String among(Column column, String name, List<@Nullable Object> values) {
        StringJoiner tests = new StringJoiner(" or ", "(", ")").setEmptyValue("false");
        List<Object> given = values.stream().filter(Objects::nonNull).toList();
        if (column.type().array()) {
            // PostgreSQL has no array of arrays.
            given.forEach(value -> tests.add(name + " = " + compared(column, value)));
        } else {
            ColumnType list = new ColumnType(column.type().kind(), true);
            tests.add(name + " = any(" + bind(column, comparedAs(column, given) + "[]", list, given) + ")");
        }
        if (given.size() < values.size()) {
            tests.add(name + " is null");
        }
        return tests.toString();
    }

    private String compared(Column column, Object value) {
        return bind(column, comparedAs(column, List.of(value)), column.type(), value);
    }

    /** A comparison must not squeeze the value into the column's type: 2 is less than 2.5, and today began before now. */
    private static String comparedAs(Column column, List<Object> values) {
        if (column.type().array()) {
            return column.sqlType();
        }
        return switch (column.type().kind()) {
            case INT ->
                values.stream().anyMatch(value -> Numbers.isNumber(value) && Numbers.exactInt(value) == null)
                        ? "numeric"
                        : "bigint";
            case DATE -> values.stream().anyMatch(Instant.class::isInstance) ? "timestamp" : "date";
            case JSON -> "jsonb";
            default -> column.sqlType();
        };
    }

    private String bind(Column column, String sqlType, ColumnType type, @Nullable Object value) {
        try {
            bound.add(type.write(value));
        } catch (BadValue e) {
            throw new BadValue("Column '" + column.name() + "' of '" + table.name() + "': " + e.getMessage(), e);
        }
        return "cast(? as " + sqlType + ")";
    }

    private static String about(Column column, Operator operator) {
        return "The value of '" + operator.label() + "' for the column '" + column.name() + "'";
    }
}
