package dev.lockstep.runtime.data;

import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.tables.TableUse.Action;
import dev.lockstep.core.tables.TableUse.Lock;
import dev.lockstep.core.tables.TableUse.Mention;
import dev.lockstep.core.tables.TableUse.Objection;
import dev.lockstep.core.tables.TableUse.Role;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds everything that is wrong with one use of a table. */
final class TableCheck {
    private final TableUse use;
    private final Table table;
    private final List<Objection> objections = new ArrayList<>();

    private TableCheck(TableUse use, Table table) {
        this.use = use;
        this.table = table;
    }

    static List<Objection> objections(TableUse use, Connection connection) throws SQLException {
        TableName name = TableName.parse(use.table().text());
        Table table = Catalog.table(connection, name);
        if (table == null) {
            return List.of(new Objection(use.table(), unknown(use, name, Catalog.names(connection))));
        }
        return new TableCheck(use, table).all();
    }

    private static String unknown(TableUse use, TableName name, List<TableName> known) {
        String suggestion = known.stream()
                .filter(other -> other.name().equalsIgnoreCase(name.name()))
                .findFirst()
                .map(other -> " Did you mean '" + other + "'?")
                .orElseGet(() -> Spelling.suggest(
                        name.toString(), known.stream().map(TableName::toString).toList()));
        String where = use.datasource() == null ? "" : " in the datasource '" + use.datasource() + "'";
        return "There is no table '" + use.table().text() + "'" + where + "." + suggestion;
    }

    private List<Objection> all() {
        use.columns().forEach(this::checkColumn);
        boolean allKnown = objections.isEmpty();
        Action action = use.action();
        if (!suitsForm(action)) {
            return objections;
        }
        if (allKnown && (action == Action.GET || action == Action.UPDATE || action == Action.DELETE)) {
            checkKey();
        }
        if (allKnown && action == Action.CREATE) {
            checkRequired();
        }
        checkPrivileges(action);
        return objections;
    }

    private void checkColumn(TableUse.Column used) {
        Column column = table.columns().get(used.name().text());
        if (column == null) {
            objections.add(new Objection(used.name(), table.lacks(used.name().text())));
        } else if (used.role() == Role.WRITTEN && column.generated()) {
            objections.add(new Objection(
                    used.name(),
                    "The database generates the column " + Values.quote(column.name())
                            + ". Leave it out of 'values'."));
        }
    }

    private boolean suitsForm(Action action) {
        if (table.form() != Table.Form.VIEW) {
            return true;
        }
        if (action.watches()) {
            object("is a view, which has no rows of its own to watch. Put the trigger on the table beneath it.");
        } else if (action.writes()) {
            object("is a view, which table steps can only read. Write to the table beneath it, or use 'sql'.");
        } else if (use.lock() == Lock.STATED) {
            object("is a view, whose rows cannot be locked. Remove 'lock', or read the table beneath it.");
        } else {
            return true;
        }
        return false;
    }

    private void checkKey() {
        List<String> named = use.columns(Role.KEY).stream().map(Mention::text).toList();
        if (named.isEmpty() && table.primaryKey().isEmpty()) {
            object("has no primary key. Name the columns that tell its rows apart, as in key: {code: 7}.");
        } else if (use.plainKey() && table.primaryKey().size() > 1) {
            object("has a key of several columns. Give it as a map of " + String.join(", ", table.primaryKey()) + ".");
        } else if (!named.isEmpty()
                && !table.uniqueKeys().isEmpty()
                && table.uniqueKeys().stream().noneMatch(named::containsAll)) {
            List<String> keys = table.uniqueKeys().stream()
                    .map(key -> "(" + String.join(", ", key) + ")")
                    .toList();
            object("can have several rows with the same " + String.join(" and ", named) + ". Give a whole key, "
                    + String.join(" or ", keys) + ", or use 'find'.");
        }
    }

    private void checkRequired() {
        List<Column> written = columns(Role.WRITTEN).toList();
        List<String> missing = table.columns().values().stream()
                .filter(column -> column.required() && !written.contains(column))
                .map(Column::name)
                .toList();
        if (!missing.isEmpty() && !table.hasTriggers()) {
            object("needs a value for " + String.join(", ", missing) + ", which cannot be null and has no default.");
        }
    }

    private void checkPrivileges(Action action) {
        if (!table.privileges().contains("USAGE")) {
            lacks("USAGE", "SCHEMA " + TableName.quote(table.name().schema()), "");
        }
        need("SELECT", read(action), Column::maySelect);
        switch (action) {
            case CREATE -> need("INSERT", columns(Role.WRITTEN), Column::mayInsert);
            case UPDATE -> need("UPDATE", columns(Role.WRITTEN), Column::mayUpdate);
            case DELETE -> need("DELETE");
            case WATCH, WATCH_EXISTING -> need("TRIGGER");
            case GET, FIND -> {
                if (use.lock() != Lock.NONE
                        && table.form() != Table.Form.VIEW
                        && table.columns().values().stream().noneMatch(Column::mayUpdate)) {
                    lacks("UPDATE", table.name().sql(), " Locking a row takes it; 'lock: false' reads without.");
                }
            }
        }
    }

    /** A trigger could copy any column, so it is held to what its user may read. */
    private Stream<Column> read(Action action) {
        if (use.readsRows()) {
            return table.columns().values().stream();
        }
        boolean byPrimaryKey = (action == Action.UPDATE || action == Action.DELETE)
                && use.columns(Role.KEY).isEmpty();
        return Stream.concat(
                Stream.of(Role.KEY, Role.TESTED, Role.WATCHED).flatMap(this::columns),
                byPrimaryKey ? table.primaryKey().stream().map(table::column) : Stream.empty());
    }

    private Stream<Column> columns(Role role) {
        return use.columns(role).stream()
                .map(name -> table.columns().get(name.text()))
                .filter(Objects::nonNull);
    }

    private void need(String privilege, Stream<Column> columns, Predicate<Column> granted) {
        if (!columns.allMatch(granted)) {
            lacks(privilege, table.name().sql(), "");
        }
    }

    private void need(String privilege) {
        if (!table.privileges().contains(privilege)) {
            lacks(privilege, table.name().sql(), "");
        }
    }

    private void lacks(String privilege, String on, String advice) {
        objections.add(new Objection(
                use.table(),
                "The database user " + table.user() + " lacks the " + privilege.toLowerCase(Locale.ROOT)
                        + " privilege that this needs." + advice + " Have its owner run: GRANT " + privilege + " ON "
                        + on + " TO " + table.user() + ";"));
    }

    private void object(String complaint) {
        objections.add(new Objection(use.table(), "'" + table.name() + "' " + complaint));
    }
}
