package dev.lockstep.runtime.data;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table or view as the catalog has it.
 *
 * @param primaryKey empty when there is none
 * @param uniqueKeys the primary key among them
 * @param hasTriggers whether it has triggers of its owner's, which may fill in columns
 * @param user the datasource's user, as it is written in a grant
 * @param privileges that user's, on the whole table; {@code USAGE} stands for the schema
 */
public record Table(
        TableName name,
        Form form,
        Map<String, Column> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys,
        boolean hasTriggers,
        String user,
        Set<String> privileges) {

    public enum Form {
        PLAIN,
        PARTITIONED,
        FOREIGN,
        VIEW
    }

    public Column column(String column) {
        Column found = columns.get(column);
        if (found == null) {
            throw new BadValue(lacks(column) + " The table has changed since the workflow was deployed:"
                    + " mend it and retry, or deploy a version that fits it.");
        }
        return found;
    }

    String lacks(String column) {
        return "'" + name + "' has no column " + Values.quote(column) + "."
                + Spelling.suggest(column, columns.keySet());
    }
}
