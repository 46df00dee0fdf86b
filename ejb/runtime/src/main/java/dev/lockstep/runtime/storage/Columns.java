package dev.lockstep.runtime.storage;

import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Java values into the engine's columns, and back. */
public final class Columns {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    private Columns() {}

    /** Something that is stored as a UUID. */
    public interface Identifier {
        UUID uuid();
    }

    private record TypedNull(String type) {}

    /** For statements on a hot path: the driver prepares a statement again whenever a parameter changes its type. */
    public static Object typed(@Nullable Object value, String type) {
        return value == null ? new TypedNull(type) : value;
    }

    /** PostgreSQL's text cannot hold NUL. Values are stored as bytes, so this touches only names and captions. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    /** A text as it stands within the braces of an array. */
    public static String arrayElement(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The nearest time whose year has four digits. */
    static Instant storable(Instant time) {
        return time.isAfter(LATEST) ? LATEST : time.isBefore(EARLIEST) ? EARLIEST : time;
    }

    public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public static String @Nullable [] texts(ResultSet row, String column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? null : (String[]) array.getArray();
    }

    static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 1; i <= values.length; i++) {
            Object value = values[i - 1];
            if (value instanceof String text) {
                statement.setString(i, storable(text));
            } else if (value instanceof TypedNull missing) {
                statement.setNull(i, Types.OTHER, missing.type());
            } else if (value instanceof Identifier id) {
                statement.setObject(i, id.uuid());
            } else if (value instanceof Instant time) {
                statement.setObject(i, storable(time).atOffset(ZoneOffset.UTC));
            } else if (value instanceof String[] texts) {
                statement.setObject(
                        i,
                        Arrays.stream(texts)
                                .map(text -> text == null ? null : storable(text))
                                .toArray(String[]::new));
            } else {
                statement.setObject(i, value);
            }
        }
    }
}
