package dev.lockstep.core.values;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;

/** Timestamps and dates. Both lie in the years 1 to 9999, which every database and JSON reader can hold. */
public final class Times {
    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");

    private Times() {}

    public static Instant timestamp(String text) {
        try {
            return checked(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeException e) {
            throw new BadValue(
                    Values.quote(text) + " is not a timestamp. Write it with its offset, as in 2030-01-31T09:30:00Z.",
                    e);
        }
    }

    public static LocalDate date(String text) {
        try {
            return checked(LocalDate.parse(text));
        } catch (DateTimeException e) {
            throw new BadValue(Values.quote(text) + " is not a date. Write it as in 2030-01-31.", e);
        }
    }

    public static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new BadValue(
                    Values.quote(name) + " is not a time zone, such as Europe/Paris, UTC or +02:00."
                            + Spelling.suggest(name, ZoneId.getAvailableZoneIds()),
                    e);
        }
    }

    public static Instant checked(Instant instant) {
        if (instant.isBefore(FIRST) || instant.isAfter(LAST)) {
            throw outOfRange(instant);
        }
        return instant;
    }

    public static LocalDate checked(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > 9999) {
            throw outOfRange(date);
        }
        return date;
    }

    private static BadValue outOfRange(Object time) {
        return new BadValue(time + " is outside the years 1 to 9999.");
    }
}
