package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableOperation.Filter;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one table, and what the five table steps do to them. */
final class Table {
    private static final int MOST_ROWS = 10_000;

    final String name;
    private final World world;
    private final List<String> primaryKey;
    private final Set<String> columns = new LinkedHashSet<>();
    private final Map<Map<String, @Nullable Object>, Map<String, @Nullable Object>> rows;
    private long lastId;

    Table(World world, String name, List<String> primaryKey) {
        this.world = world;
        this.name = name;
        this.primaryKey = primaryKey;
        this.rows = new TreeMap<>(Filters.order(
                primaryKey.stream().map(column -> new Order(column, false)).toList()));
    }

    @Nullable
    Object run(TableOperation operation) {
        if (operation instanceof TableOperation.Get get) {
            return withKey(columnsOf(get.key()));
        }
        if (operation instanceof TableOperation.Find find) {
            List<Map<String, @Nullable Object>> found = select(find.where(), find.orderBy());
            Long limit = find.limit();
            if (limit == null && found.size() > MOST_ROWS) {
                throw new TooLarge("More than " + MOST_ROWS + " rows of '" + name + "' were found. Give a 'limit'.");
            }
            return Values.list(
                    found.stream().limit(limit == null ? MOST_ROWS : limit).toList());
        }
        if (operation instanceof TableOperation.Create create) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>(create.values());
            if (primaryKey.size() == 1 && !row.containsKey(primaryKey.get(0))) {
                row.put(primaryKey.get(0), lastId + 1);
            }
            return store(row, null);
        }
        if (operation instanceof TableOperation.Update update) {
            Map<String, @Nullable Object> old = remove(update.key(), update.expect());
            Map<String, @Nullable Object> row = new LinkedHashMap<>(old);
            row.putAll(update.values());
            return store(row, old);
        }
        TableOperation.Delete delete = (TableOperation.Delete) operation;
        remove(delete.key(), delete.expect());
        return null;
    }

    List<Map<String, @Nullable Object>> select(List<Filter> where, List<Order> orderBy) {
        return rows.values().stream()
                .filter(Filters.all(where))
                .sorted(Filters.order(orderBy))
                .map(this::whole)
                .toList();
    }

    private Map<String, @Nullable Object> store(
            Map<String, @Nullable Object> values, @Nullable Map<String, @Nullable Object> old) {
        columns.addAll(values.keySet());
        Map<String, @Nullable Object> row = whole(values);
        if (primaryKey.stream().map(row::get).anyMatch(Objects::isNull) || rows.containsKey(row)) {
            throw StepError.dooming(WorkflowError.of(
                    "data.constraint",
                    "The primary key of '" + name + "' is null or taken in " + Json.write(row) + "."));
        }
        if (row.get(primaryKey.get(0)) instanceof Long id) {
            lastId = Math.max(lastId, id);
        }
        world.journal.put(rows, row, row);
        world.tables.changed(this, row, old);
        return row;
    }

    private Map<String, @Nullable Object> remove(TableOperation.Key given, Map<String, @Nullable Object> expect) {
        Map<String, @Nullable Object> key = columnsOf(given);
        Map<String, @Nullable Object> row = withKey(key);
        Map<String, @Nullable Object> data = Values.map(Map.of("table", name, "key", key));
        if (row == null) {
            throw StepError.harmless(new WorkflowError(
                    "data.notFound", "'" + name + "' has no row with " + Json.write(key) + ".", data, null));
        }
        if (!Filters.equalTo(expect).test(row)) {
            Map<String, @Nullable Object> found = new LinkedHashMap<>();
            expect.keySet().forEach(column -> found.put(column, row.get(column)));
            String message = "The row of '" + name + "' was expected to have " + Json.write(expect) + ", but has "
                    + Json.write(found) + ".";
            throw StepError.harmless(
                    new WorkflowError("data.conflict", message, Values.with(data, "found", found), null));
        }
        world.journal.remove(rows, row);
        return row;
    }

    private @Nullable Map<String, @Nullable Object> withKey(Map<String, @Nullable Object> key) {
        if (key.values().stream().anyMatch(Objects::isNull)) {
            return null;
        }
        List<Map<String, @Nullable Object>> found = key.keySet().equals(Set.copyOf(primaryKey))
                ? Stream.ofNullable(rows.get(key)).toList()
                : rows.values().stream().filter(Filters.equalTo(key)).toList();
        if (found.size() > 1) {
            throw new BadValue(
                    "'" + name + "' has more than one row with " + Json.write(key) + ", so that is not a key.");
        }
        return found.isEmpty() ? null : whole(found.get(0));
    }

    private Map<String, @Nullable Object> columnsOf(TableOperation.Key key) {
        if (key.named() || (key.value() instanceof Map<?, ?> map && map.keySet().equals(Set.copyOf(primaryKey)))) {
            return Values.asMap(key.value(), "The key");
        }
        if (primaryKey.size() > 1 || key.value() instanceof Map<?, ?>) {
            throw new BadValue(
                    "The key of '" + name + "' must be a map of exactly " + String.join(", ", primaryKey) + ".");
        }
        return Values.with(Map.of(), primaryKey.get(0), key.value());
    }

    private Map<String, @Nullable Object> whole(Map<String, @Nullable Object> values) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        columns.forEach(column -> row.put(column, values.get(column)));
        return Values.map(row);
    }
}
