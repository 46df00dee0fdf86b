package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Times;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Making timestamps, dates and durations, and taking them apart. Parts count from 0 or 1 as they do in CEL. */
final class TimeFunctions {
    private static final int PARSE_COST = 30;
    private static final int MONTHS_IN_RANGE = 120_000;

    private TimeFunctions() {}

    static void addTo(Library library) {
        library.add("now", "now()", 0, 0, a -> a.in.bindings.now());
        library.add("timestamp", "timestamp(x, zone)", 1, 2, TimeFunctions::timestamp);
        library.add("date", "date(x, zone)", 1, 3, TimeFunctions::date);
        library.add(
                "duration",
                "duration(text)",
                1,
                1,
                a -> a.get(0) instanceof Duration ? a.get(0) : Durations.parse(toParse(a)));
        library.add("addMonths", "time.addMonths(count, zone)", 2, 3, a -> {
            int months = a.between(1, -MONTHS_IN_RANGE, MONTHS_IN_RANGE);
            ZonedDateTime later = zoned(a, 2).plusMonths(months);
            return a.get(0) instanceof LocalDate
                    ? Times.checked(later.toLocalDate())
                    : Times.checked(later.toInstant());
        });
        part(library, "getFullYear", ZonedDateTime::getYear, null);
        part(library, "getMonth", time -> time.getMonthValue() - 1L, null);
        part(library, "getDate", ZonedDateTime::getDayOfMonth, null);
        part(library, "getDayOfMonth", time -> time.getDayOfMonth() - 1L, null);
        part(library, "getDayOfWeek", time -> time.getDayOfWeek().getValue() % 7, null);
        part(library, "getDayOfYear", time -> time.getDayOfYear() - 1L, null);
        part(library, "getHours", ZonedDateTime::getHour, Duration::toHours);
        part(library, "getMinutes", ZonedDateTime::getMinute, Duration::toMinutes);
        part(library, "getSeconds", ZonedDateTime::getSecond, duration -> duration.toMillis() / 1000);
        part(library, "getMilliseconds", time -> time.getNano() / 1_000_000, duration -> duration.toMillis() % 1000);
        library.add("getDays", "duration.getDays()", 1, 1, a -> {
            if (a.get(0) instanceof Duration duration) {
                return duration.toDays();
            }
            throw a.wrong(0, "a duration");
        });
    }

    private static void part(
            Library library,
            String name,
            ToLongFunction<ZonedDateTime> ofTime,
            @Nullable ToLongFunction<Duration> ofDuration) {
        library.add(
                name,
                "time." + name + "(zone)",
                1,
                2,
                a -> ofDuration != null && a.get(0) instanceof Duration duration
                        ? ofDuration.applyAsLong(duration)
                        : ofTime.applyAsLong(zoned(a, 1)));
    }

    /** The first argument as the clocks of a zone show it; for a date, the start of that day. */
    private static ZonedDateTime zoned(Arguments a, int zonePosition) {
        a.in.spend(Evaluation.OBJECT);
        if (a.get(0) instanceof Instant instant) {
            return instant.atZone(a.zone(zonePosition));
        }
        if (a.get(0) instanceof LocalDate date) {
            return date.atStartOfDay(a.zone(zonePosition));
        }
        throw a.wrong(0, "a timestamp or a date");
    }

    private static Instant timestamp(Arguments a) {
        try {
            if (a.get(0) instanceof String) {
                return a.has(1)
                        ? Times.checked(LocalDateTime.parse(toParse(a))
                                .atZone(a.zone(1))
                                .toInstant())
                        : Times.timestamp(toParse(a));
            }
            return Times.checked(
                    a.get(0) instanceof Long seconds
                            ? Instant.ofEpochSecond(seconds)
                            : zoned(a, 1).toInstant());
        } catch (DateTimeException e) {
            throw a.wrong(
                    0, a.get(0) instanceof String ? "a local time such as 2030-01-31T09:30" : "seconds since 1970");
        }
    }

    private static LocalDate date(Arguments a) {
        if (a.has(2)) {
            LocalDate month = LocalDate.of(a.between(0, 1, 9999), a.between(1, 1, 12), 1);
            return month.withDayOfMonth(a.between(2, 1, month.lengthOfMonth()));
        }
        return a.get(0) instanceof String && !a.has(1)
                ? Times.date(toParse(a))
                : Times.checked(zoned(a, 1).toLocalDate());
    }

    private static String toParse(Arguments a) {
        a.in.spend(PARSE_COST);
        return a.string(0);
    }
}
