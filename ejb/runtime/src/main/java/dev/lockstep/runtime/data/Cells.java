package dev.lockstep.runtime.data;

import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGInterval;

/** Reads one cell of a result as a value. What no value can hold, such as NaN or infinity, is given as its text. */
final class Cells {
    private static final int ELEMENT = 2;

    private Cells() {}

    static @Nullable Object read(ResultSet row, int column, ColumnType type) throws SQLException {
        return type.array() ? list(row.getArray(column), type.kind()) : scalar(row, column, type.kind());
    }

    private static @Nullable Object list(@Nullable Array array, Kind kind) throws SQLException {
        if (array == null) {
            return null;
        }
        List<@Nullable Object> items = new ArrayList<>();
        try (ResultSet elements = array.getResultSet()) {
            ColumnType type = new ColumnType(kind, elements.getMetaData().getColumnType(ELEMENT) == Types.ARRAY);
            while (elements.next()) {
                items.add(read(elements, ELEMENT, type));
            }
        }
        return Values.listOfValues(items.toArray());
    }

    private static @Nullable Object scalar(ResultSet row, int column, Kind kind) throws SQLException {
        Object value =
                switch (kind) {
                    case BOOL -> row.getBoolean(column);
                    case INT -> row.getLong(column);
                    case BYTES -> Values.of(row.getBytes(column));
                    case DATE -> time(row, column, LocalDate.class);
                    case TIMESTAMP -> time(row, column, OffsetDateTime.class);
                    case LOCAL_TIMESTAMP -> time(row, column, LocalDateTime.class);
                    default -> fromText(row.getString(column), kind);
                };
        return row.wasNull() ? null : value;
    }

    private static @Nullable Object time(ResultSet row, int column, Class<? extends Temporal> form)
            throws SQLException {
        Temporal time = row.getObject(column, form);
        if (time == null) {
            return null;
        }
        int year = time.get(ChronoField.YEAR);
        return year < 1 || year > 9999 ? row.getString(column) : Values.of(time);
    }

    private static @Nullable Object fromText(@Nullable String text, Kind kind) throws SQLException {
        if (text == null) {
            return null;
        }
        return switch (kind) {
            case DECIMAL -> Character.isLetter(text.charAt(text.length() - 1)) ? text : Numbers.parse(text);
            case JSON -> Json.parse(text);
            case INTERVAL -> interval(text);
            default -> text;
        };
    }

    /** Months have no fixed length, so an interval that has any stays text. */
    private static Object interval(String text) throws SQLException {
        if (text.endsWith("infinity")) {
            return text;
        }
        PGInterval interval = new PGInterval(text);
        if (interval.getYears() != 0 || interval.getMonths() != 0) {
            return text;
        }
        return Durations.checked(Duration.ofDays(interval.getDays())
                .plusHours(interval.getHours())
                .plusMinutes(interval.getMinutes())
                .plusSeconds(interval.getWholeSeconds())
                .plus(interval.getMicroSeconds(), ChronoUnit.MICROS));
    }
}
