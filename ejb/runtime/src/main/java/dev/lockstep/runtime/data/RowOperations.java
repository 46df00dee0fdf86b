package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableOperation.Filter;
import dev.lockstep.core.tables.TableOperation.Operator;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each of the five table steps does, on one table and one connection. */
record RowOperations(Table table, Connection connection) {

    @Nullable
    Object run(TableOperation operation) throws SQLException {
        if (operation instanceof TableOperation.Get get) {
            return get(columnsOf(get.key()), get.lock());
        }
        if (operation instanceof TableOperation.Find find) {
            return find(find);
        }
        if (operation instanceof TableOperation.Create create) {
            return first(TableStatement.insert(table, create.values())
                    .returning(create.yields())
                    .run(connection, 1));
        }
        if (operation instanceof TableOperation.Update update) {
            return change(
                    TableStatement.update(table, update.values()), update.key(), update.expect(), update.yields());
        }
        TableOperation.Delete delete = (TableOperation.Delete) operation;
        return change(TableStatement.delete(table), delete.key(), delete.expect(), false);
    }

    private @Nullable Object get(Map<String, @Nullable Object> key, boolean lock) throws SQLException {
        if (hasNull(key)) {
            return null;
        }
        return first(one(
                TableStatement.select(table, "*")
                        .where(equalTo(key))
                        .limit(2)
                        .locking(lock)
                        .run(connection, 2),
                key));
    }

    private List<@Nullable Object> find(TableOperation.Find find) throws SQLException {
        // A fixed order makes a limit repeatable, and makes all instances lock rows in the same order.
        List<Order> order = find.orderBy().isEmpty()
                ? table.primaryKey().stream()
                        .map(column -> new Order(column, false))
                        .toList()
                : find.orderBy();
        Long limit = find.limit();
        return TableStatement.select(table, "*")
                .where(find.where())
                .orderBy(order)
                .limit(limit != null ? limit : Rows.MOST + 1)
                .locking(find.lock())
                .run(connection, limit != null ? limit : Rows.MOST)
                .rows();
    }

    /** The expectation is part of the statement, so that nothing can come between the test and the change. */
    private @Nullable Object change(
            TableStatement statement, TableOperation.Key given, Map<String, @Nullable Object> expect, boolean yields)
            throws SQLException {
        Map<String, @Nullable Object> key = columnsOf(given);
        if (!hasNull(key)) {
            List<Filter> filters = equalTo(key);
            filters.addAll(equalTo(expect));
            Rows changed = one(statement.where(filters).returning(yields).run(connection, Rows.MOST), key);
            if (changed.count() == 1) {
                return first(changed);
            }
            if (!expect.isEmpty()) {
                failIfPresent(key, expect);
            }
        }
        throw StepError.harmless(new WorkflowError(
                "data.notFound",
                "'" + table.name() + "' has no row with " + spell(key) + ".",
                Values.of(Map.of("table", table.name().toString(), "key", key)),
                null));
    }

    private void failIfPresent(Map<String, @Nullable Object> key, Map<String, @Nullable Object> expect)
            throws SQLException {
        String expected =
                expect.keySet().stream().map(name -> table.column(name).sql()).collect(Collectors.joining(", "));
        Object found = first(TableStatement.select(table, expected)
                .where(equalTo(key))
                .limit(1)
                .run(connection, 1));
        if (found != null) {
            throw StepError.harmless(new WorkflowError(
                    "data.conflict",
                    "The row of '" + table.name() + "' with " + spell(key) + " was expected to have " + spell(expect)
                            + ", but has " + spell(Values.asMap(found, "The row")) + ".",
                    Values.of(Map.of("table", table.name().toString(), "key", key, "found", found)),
                    null));
        }
    }

    /** A map made at run time may only repeat the primary key's names, so data never chooses a column. */
    private Map<String, @Nullable Object> columnsOf(TableOperation.Key key) {
        if (key.named()) {
            return Values.asMap(key.value(), "The key");
        }
        List<String> primary = table.primaryKey();
        if (key.value() instanceof Map<?, ?> map && map.keySet().equals(Set.copyOf(primary)) && !map.isEmpty()) {
            return Values.asMap(map, "The key");
        }
        if (primary.isEmpty()) {
            throw new BadValue("'" + table.name() + "' no longer has a primary key. Add it again, and retry.");
        }
        if (primary.size() > 1 || key.value() instanceof Map) {
            throw new BadValue("The key of '" + table.name() + "' must be a map of exactly "
                    + String.join(", ", primary)
                    + ", but is " + (key.value() instanceof Map<?, ?> ? "another map" : Values.describe(key.value()))
                    + ".");
        }
        return Collections.singletonMap(primary.get(0), key.value());
    }

    private Rows one(Rows rows, Map<String, @Nullable Object> key) {
        if (rows.count() > 1) {
            throw new BadValue("'" + table.name() + "' has more than one row with " + spell(key)
                    + ", so that is not a key. Nothing was changed.");
        }
        return rows;
    }

    /** No row has null for a key. */
    private static boolean hasNull(Map<String, @Nullable Object> key) {
        return key.values().stream().anyMatch(Objects::isNull);
    }

    private static @Nullable Object first(Rows rows) {
        return rows.rows().isEmpty() ? null : rows.rows().get(0);
    }

    private static List<Filter> equalTo(Map<String, @Nullable Object> values) {
        List<Filter> filters = new ArrayList<>();
        values.forEach((column, value) -> filters.add(new Filter(column, Operator.EQ, value)));
        return filters;
    }

    private static String spell(Map<String, @Nullable Object> values) {
        return values.entrySet().stream()
                .map(member -> member.getKey() + " "
                        + (member.getValue() == null ? "null" : Values.quote(Values.text(member.getValue()))))
                .collect(Collectors.joining(" and "));
    }
}
