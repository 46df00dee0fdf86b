package dev.lockstep.runtime.rows;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.data.Cells;
import dev.lockstep.runtime.data.ColumnType;
import dev.lockstep.runtime.data.Kind;
import dev.lockstep.runtime.data.Table;
import dev.lockstep.runtime.data.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a watch records of a row, as the table was at deployment.
 *
 * @param updates whether updates count, and not only inserts
 */
record Recording(TableName table, boolean updates, List<Cell> cells) {

    /** @param tested whether the trigger's {@code when} reads it: an update that changes no such cell is no event */
    record Cell(String column, ColumnType type, boolean tested) {}

    static Recording of(Table table, boolean updates, Collection<String> needed, Collection<String> tested) {
        List<Cell> cells = needed.stream()
                .sorted()
                .map(name -> new Cell(name, table.column(name).type(), tested.contains(name)))
                .toList();
        return new Recording(table.name(), updates, cells);
    }

    /** The row that the texts of its cells stand for. An array's text is JSON, with its elements as texts. */
    Map<String, @Nullable Object> row(List<@Nullable String> texts) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (Cell cell : cells) {
            String text = texts.get(row.size());
            try {
                row.put(
                        cell.column,
                        value(text != null && cell.type.array() ? Json.parse(text) : text, cell.type.kind()));
            } catch (BadValue e) {
                throw new BadValue(
                        "The column '" + cell.column + "' of '" + table + "' cannot be read: " + e.getMessage()
                                + " If its type has changed, deploy the workflow again.",
                        e);
            }
        }
        return Values.mapOfValues(row);
    }

    /** The texts as they are, for a person to read. */
    Map<String, @Nullable Object> raw(List<@Nullable String> texts) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        cells.forEach(cell -> row.put(cell.column, texts.get(row.size())));
        return row;
    }

    private static @Nullable Object value(@Nullable Object text, Kind kind) {
        if (text instanceof List<?> items) {
            return Values.listOfValues(
                    items.stream().map(item -> value(item, kind)).toArray());
        }
        return Cells.fromText((String) text, kind);
    }

    String toJson() {
        List<Object> written = new ArrayList<>(List.of(table.toString(), updates));
        cells.forEach(
                cell -> written.add(List.of(cell.column, cell.type.kind().name(), cell.type.array(), cell.tested)));
        return Json.write(written);
    }

    static Recording fromJson(String json) {
        List<@Nullable Object> written = Values.asList(Json.parse(json), "A recording");
        List<Cell> cells = written.stream()
                .skip(2)
                .map(cell -> Values.asList(cell, "A cell"))
                .map(cell -> new Cell(
                        Values.text(cell.get(0)),
                        new ColumnType(Kind.valueOf(Values.text(cell.get(1))), Boolean.TRUE.equals(cell.get(2))),
                        Boolean.TRUE.equals(cell.get(3))))
                .toList();
        return new Recording(TableName.parse(Values.text(written.get(0))), Boolean.TRUE.equals(written.get(1)), cells);
    }
}
