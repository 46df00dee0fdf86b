package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.RowTrigger;
import dev.lockstep.core.values.Spelling;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The test's tables, and the row triggers of each workflow's newest version. */
final class Tables {
    private final World world;
    private final Map<String, Table> tables = new HashMap<>();
    private final Map<String, List<RowTrigger>> triggers = new LinkedHashMap<>();

    Tables(World world) {
        this.world = world;
    }

    Table declare(String name, List<String> primaryKey) {
        if (primaryKey.isEmpty() || tables.containsKey(name)) {
            throw new IllegalArgumentException(
                    "Declare the table '" + name + "' once, with the columns of its primary key.");
        }
        Table table = new Table(world, name, primaryKey);
        tables.put(name, table);
        return table;
    }

    @Nullable
    Object run(Effect.Table effect) {
        Table table = tables.get(effect.table());
        if (table == null) {
            throw new AssertionError("There is no table '" + effect.table() + "'."
                    + Spelling.suggest(effect.table(), tables.keySet()) + " Add it with engine.table(\""
                    + effect.table() + "\", \"id\"), or under a scenario's 'tables'.");
        }
        return table.run(effect.operation());
    }

    void replaceTriggers(Definition definition) {
        List<RowTrigger> live = definition.triggers().stream()
                .filter(RowTrigger.class::isInstance)
                .map(RowTrigger.class::cast)
                .toList();
        List<RowTrigger> earlier = Objects.requireNonNullElse(triggers.put(definition.name(), live), List.of());
        for (RowTrigger trigger : live) {
            Table table = tables.get(trigger.table());
            if (table != null
                    && trigger.existing()
                    && earlier.stream().noneMatch(old -> old.identity().equals(trigger.identity()))) {
                table.select(List.of(), List.of()).forEach(row -> fire(definition.name(), trigger, row, null));
            }
        }
    }

    /** {@code old} is null for an insert. */
    void changed(Table table, Map<String, @Nullable Object> row, @Nullable Map<String, @Nullable Object> old) {
        triggers.forEach((workflow, live) -> live.stream()
                .filter(trigger -> trigger.table().equals(table.name) && (old == null || trigger.updates()))
                .forEach(trigger -> fire(workflow, trigger, row, old)));
    }

    private void fire(
            String workflow,
            RowTrigger trigger,
            Map<String, @Nullable Object> row,
            @Nullable Map<String, @Nullable Object> old) {
        Instant at = world.agenda.now();
        world.agenda.at(
                at,
                () -> world.instances.launch(
                        workflow, "table " + trigger.table(), row, () -> trigger.input(row, old, at)));
    }
}
