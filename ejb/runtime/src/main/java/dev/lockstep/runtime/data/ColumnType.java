package dev.lockstep.runtime.data;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.storage.Columns;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or a parameter, and how a value is written for it.
 *
 * @param kind of the elements, if it is an array
 */
public record ColumnType(Kind kind, boolean array) {

    static ColumnType of(int jdbcType, String name) {
        boolean array = jdbcType == Types.ARRAY;
        return new ColumnType(Kind.of(array && name.startsWith("_") ? name.substring(1) : name), array);
    }

    /** The text that PostgreSQL reads as this value. It is always bound, never part of a statement. */
    @Nullable
    String write(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (!array) {
            return scalar(value);
        }
        return elements(Values.asList(value, "The value for an array"));
    }

    private String elements(List<?> items) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (Object item : items) {
            if (item == null) {
                text.add("NULL");
            } else if (item instanceof List<?> inner && kind != Kind.JSON) {
                text.add(elements(inner));
            } else {
                text.add(Columns.arrayElement(scalar(item)));
            }
        }
        return text.toString();
    }

    private String scalar(Object value) {
        return switch (kind) {
            case JSON -> Json.write(value);
            case BYTES -> "\\x" + HexFormat.of().formatHex(bytes(value));
            case INT -> whole(value);
            case LOCAL_TIMESTAMP -> inUtc(Values.text(value));
            case INTERVAL -> value instanceof Duration duration ? interval(duration) : Values.text(value);
            default -> Values.text(value);
        };
    }

    /** In seconds, because a day of an interval is not always 24 hours. */
    static String interval(Duration duration) {
        return Durations.seconds(duration).toPlainString() + " seconds";
    }

    /** 6 / 2 is the decimal 3, and 1.50 * 2 is 3.00: both fit an integer column. A fraction is refused there. */
    private static String whole(Object value) {
        Long whole = Numbers.exactInt(value);
        return Values.text(whole != null ? whole : value);
    }

    /** PostgreSQL would drop an offset without applying it. */
    private static String inUtc(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant().toString();
        } catch (DateTimeParseException e) {
            return text;
        }
    }

    private static byte[] bytes(Object value) {
        try {
            if (value instanceof String text) {
                return Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException e) {
            throw new BadValue(notBytes(value), e);
        }
        throw new BadValue(notBytes(value));
    }

    private static String notBytes(Object value) {
        return "The value for a bytea must be Base64 text, but is " + Values.describe(value) + ".";
    }
}
