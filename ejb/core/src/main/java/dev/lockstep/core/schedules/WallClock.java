package dev.lockstep.core.schedules;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The readings of a clock on the wall that a cron expression matches. It knows nothing of zones. */
final class WallClock {
    /** The calendar repeats after 400 years, but no gap between two matching days is longer than 40. */
    private static final int YEARS_SEARCHED = 41;

    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *");

    private final String expression;
    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet days;
    private final BitSet months;
    private final BitSet weekdays;

    /** As in Unix cron: when both the day of the month and of the week are stated, either is enough. */
    private final boolean eitherDay;

    WallClock(String expression) {
        this.expression = expression.strip();
        List<String> fields = new ArrayList<>(
                List.of(NICKNAMES.getOrDefault(this.expression, this.expression).split("\\s+", -1)));
        if (fields.size() == 5) {
            fields.add(0, "0");
        }
        if (fields.size() != 6) {
            throw new BadValue(Values.quote(expression) + " is not a cron expression. Write five fields (minute, hour, "
                    + "day of the month, month, day of the week), or six with the second first, as in '30 2 * * *'.");
        }
        seconds = CronField.SECOND.parse(fields.get(0));
        minutes = CronField.MINUTE.parse(fields.get(1));
        hours = CronField.HOUR.parse(fields.get(2));
        days = CronField.DAY.parse(fields.get(3));
        months = CronField.MONTH.parse(fields.get(4));
        weekdays = CronField.WEEKDAY.parse(fields.get(5));
        eitherDay = isStated(fields.get(3)) && isStated(fields.get(5));
    }

    boolean matchesEveryHour() {
        return hours.cardinality() == 24;
    }

    /** The first match at or after a whole second. */
    LocalDateTime firstFrom(LocalDateTime from) {
        LocalDate end = from.toLocalDate().plusYears(YEARS_SEARCHED);
        LocalTime earliest = from.toLocalTime();
        for (LocalDate day = from.toLocalDate(); day.isBefore(end); day = day.plusDays(1)) {
            LocalTime time = matches(day) ? firstFrom(earliest) : null;
            if (time != null) {
                return day.atTime(time);
            }
            earliest = LocalTime.MIDNIGHT;
        }
        throw new BadValue("The cron expression " + Values.quote(expression)
                + " names a date that never comes. For a month's last day, write 'L'.");
    }

    private @Nullable LocalTime firstFrom(LocalTime from) {
        for (int hour = hours.nextSetBit(from.getHour()); hour >= 0; hour = hours.nextSetBit(hour + 1)) {
            boolean sameHour = hour == from.getHour();
            int minute = minutes.nextSetBit(sameHour ? from.getMinute() : 0);
            for (; minute >= 0; minute = minutes.nextSetBit(minute + 1)) {
                int second = seconds.nextSetBit(sameHour && minute == from.getMinute() ? from.getSecond() : 0);
                if (second >= 0) {
                    return LocalTime.of(hour, minute, second);
                }
            }
        }
        return null;
    }

    private boolean matches(LocalDate date) {
        boolean day = days.get(date.getDayOfMonth())
                || (days.get(CronField.LAST_DAY) && date.getDayOfMonth() == date.lengthOfMonth());
        boolean weekday = weekdays.get(date.getDayOfWeek().getValue() % 7);
        return months.get(date.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
    }

    private static boolean isStated(String field) {
        return !field.startsWith("*") && !field.startsWith("?");
    }

    @Override
    public String toString() {
        return expression;
    }
}
