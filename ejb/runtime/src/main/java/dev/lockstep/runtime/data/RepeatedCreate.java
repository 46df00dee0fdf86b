package dev.lockstep.runtime.data;

import dev.lockstep.core.tables.TableOperation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code create} that was rolled back and is done again, so that it stores the row that it stored before. */
record RepeatedCreate(Table table, Connection connection) {
    /** Yields the row whenever it may be read, since the next repeat needs it. */
    @Nullable
    Object run(TableOperation.Create create, Map<String, @Nullable Object> earlier) throws SQLException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(create.values());
        // A value that the author gives to an identity column must be refused, as it always is.
        boolean sound =
                values.keySet().stream().noneMatch(name -> table.column(name).generated());
        if (sound && !earlier.isEmpty()) {
            for (String name : filledByDatabase()) {
                if (!values.containsKey(name)
                        && earlier.get(name) != null
                        && table.column(name).mayInsert()) {
                    values.put(name, earlier.get(name));
                }
            }
        }
        boolean readable = table.columns().values().stream().allMatch(Column::maySelect);
        List<@Nullable Object> rows = TableStatement.insert(
                        table, values, values.size() > create.values().size())
                .returning(create.yields() || readable)
                .run(connection, 1)
                .rows();
        return rows.isEmpty() ? null : rows.get(0);
    }

    /** Identities and defaults. A computed column takes no value, and follows from the others anyway. */
    private List<String> filledByDatabase() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("""
                select attname from pg_attribute
                where attrelid = cast(? as regclass) and not attisdropped
                    and attgenerated = '' and (atthasdef or attidentity <> '')
                """)) {
            query.setString(1, table.name().sql());
            List<String> names = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    names.add(rows.getString(1));
                }
            }
            return names;
        }
    }
}
