package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table in memory, for the table steps and row triggers. It has a primary key, but no types, defaults or other
 * constraints. Its columns are those that any row has been given; a row that lacks one has null there.
 */
public final class TestTable {
    private final World world;
    private final Table table;

    TestTable(World world, Table table) {
        this.world = world;
        this.table = table;
    }

    /** As another program would. A missing key of one column becomes the next whole number. */
    public TestTable insert(Map<String, ? extends @Nullable Object> row) {
        return change(new TableOperation.Create(Values.map(row), false));
    }

    /** The key is the primary key's value, or a map of columns. */
    public TestTable update(Object key, Map<String, ? extends @Nullable Object> values) {
        return change(new TableOperation.Update(keyOf(key), Values.map(values), Map.of(), false));
    }

    public TestTable delete(Object key) {
        return change(new TableOperation.Delete(keyOf(key), Map.of()));
    }

    /** The row with this key. Having none fails the test. */
    public Map<String, @Nullable Object> row(Object key) {
        Object row = table.run(new TableOperation.Get(keyOf(key), false));
        if (row == null) {
            throw new AssertionError("'" + table.name + "' has no row with the key " + key + ". It has " + rows());
        }
        return Values.asMap(row, "The row");
    }

    /** In the order of the primary key. */
    public List<Map<String, @Nullable Object>> rows() {
        return table.select(List.of(), List.of());
    }

    private TestTable change(TableOperation operation) {
        try {
            world.journal.transact(() -> table.run(operation));
        } catch (StepError e) {
            throw new Refused(e.error().message());
        }
        world.agenda.settle();
        return this;
    }

    private static TableOperation.Key keyOf(Object key) {
        return new TableOperation.Key(Values.of(key), key instanceof Map<?, ?>);
    }
}
