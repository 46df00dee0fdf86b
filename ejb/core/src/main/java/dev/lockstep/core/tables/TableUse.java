package dev.lockstep.core.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step's or trigger's use of a table, to be checked against the catalog at deployment.
 *
 * @param datasource null for the engine's own database
 * @param plainKey whether the key is known to be a single value
 * @param readsRows whether whole rows are read
 */
public record TableUse(
        @Nullable String datasource,
        Mention table,
        Action action,
        List<Column> columns,
        boolean plainKey,
        boolean readsRows,
        Lock lock) {

    public List<Mention> columns(Role role) {
        return columns.stream()
                .filter(column -> column.role() == role)
                .map(Column::name)
                .toList();
    }

    /** A name, and where the definition has it. */
    public record Mention(String text, int line, int column) {}

    public record Column(Mention name, Role role) {}

    /** Why the use cannot work. */
    public record Objection(Mention at, String message) {}

    public enum Action {
        GET,
        FIND,
        CREATE,
        UPDATE,
        DELETE,
        /** A row trigger. */
        WATCH,
        /** A row trigger that also takes the rows that are there. */
        WATCH_EXISTING;

        public boolean writes() {
            return this == CREATE || this == UPDATE || this == DELETE;
        }

        public boolean watches() {
            return this == WATCH || this == WATCH_EXISTING;
        }
    }

    public enum Role {
        KEY,
        /** Compared or sorted by. */
        TESTED,
        WRITTEN,
        /** Recorded by a row trigger. */
        WATCHED
    }

    public enum Lock {
        NONE,
        /** As a {@code transaction} does unless told otherwise. A view is read without. */
        IMPLIED,
        STATED
    }
}
