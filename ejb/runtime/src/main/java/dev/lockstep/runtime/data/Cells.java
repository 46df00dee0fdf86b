package dev.lockstep.runtime.data;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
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
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGInterval;

/** Reads one cell of a result as a value. What no value can hold, such as NaN or infinity, is given as its text. */
public final class Cells {
    private static final int ELEMENT = 2;

    /** A date or time in the years 1 to 9999, in the ISO date style and in UTC. */
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: ([\\d:.]+)(?:\\+00)?)?");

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
        Object value = switch (kind) {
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

    /** The value for PostgreSQL's text of a cell, written in UTC with the ISO date style and bytes in hex. */
    public static @Nullable Object fromText(@Nullable String text, Kind kind) {
        if (text == null) {
            return null;
        }
        return switch (kind) {
            case BOOL -> bool(text);
            case INT -> whole(Numbers.parse(text));
            case DECIMAL -> text.equals("NaN") || text.endsWith("Infinity") ? text : Numbers.parse(text);
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP -> time(text);
            case INTERVAL -> interval(text);
            case JSON -> Json.parse(text);
            case BYTES -> text.startsWith("\\x") ? Values.of(HexFormat.of().parseHex(text, 2, text.length())) : text;
            case TEXT -> text;
        };
    }

    private static boolean bool(String text) {
        if (!text.equals("t") && !text.equals("f")) {
            throw new BadValue(Values.quote(text) + " is not a boolean.");
        }
        return text.equals("t");
    }

    private static Object whole(BigDecimal number) {
        Long whole = Numbers.exactInt(number);
        return whole != null ? whole : number;
    }

    private static Object time(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return text;
        }
        return time.group(2) == null ? Times.date(text) : Times.timestamp(time.group(1) + "T" + time.group(2) + "Z");
    }

    /** Months have no fixed length, so an interval that has any stays text. */
    private static Object interval(String text) {
        if (text.endsWith("infinity")) {
            return text;
        }
        PGInterval interval;
        try {
            interval = new PGInterval(text);
        } catch (SQLException e) {
            throw new BadValue(Values.quote(text) + " is not an interval.", e);
        }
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
