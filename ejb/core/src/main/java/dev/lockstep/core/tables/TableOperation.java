package dev.lockstep.core.tables;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a table step does, with its values evaluated. Every column's name was literal in the definition. */
public sealed interface TableOperation {

    /** The name of the step. */
    default String verb() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** Yields the row, or null. */
    record Get(Key key, boolean lock) implements TableOperation {}

    /** Yields a list of rows. */
    record Find(
            List<Filter> where,
            List<Order> orderBy,
            @Nullable Long limit,
            boolean lock) implements TableOperation {}

    /**
     * Inserts a row.
     *
     * @param yields whether the stored row is wanted
     */
    record Create(Map<String, @Nullable Object> values, boolean yields) implements TableOperation {}

    record Update(Key key, Map<String, @Nullable Object> values, Map<String, @Nullable Object> expect, boolean yields)
            implements TableOperation {}

    record Delete(Key key, Map<String, @Nullable Object> expect) implements TableOperation {}

    /**
     * Names one row.
     *
     * @param named whether the value is a map whose columns the definition spells out; if not, it is the primary key's
     *     value, or a map of exactly the primary key's columns
     */
    record Key(@Nullable Object value, boolean named) {}

    record Filter(
            String column, Operator operator, @Nullable Object value) {}

    record Order(String column, boolean descending) {}

    enum Operator {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE,
        IN,
        LIKE;

        /** As authors write it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
