package dev.lockstep.runtime.data;

/**
 * A column as the catalog has it, and what the datasource's user may do with it.
 *
 * @param sqlType the type beneath any domain, without a length: a cast to one would cut text short in silence
 * @param generated whether the database alone gives it its value
 * @param required whether a new row must be given a value for it
 */
public record Column(
        String name,
        ColumnType type,
        String sqlType,
        boolean generated,
        boolean required,
        boolean maySelect,
        boolean mayInsert,
        boolean mayUpdate) {

    public String sql() {
        return TableName.quote(name);
    }
}
