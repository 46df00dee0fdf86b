package dev.lockstep.core.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as authors write them. A day is always 24 hours. */
public final class Durations {
    private record Unit(String symbol, Duration length) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", Duration.ofDays(1)),
            new Unit("h", Duration.ofHours(1)),
            new Unit("m", Duration.ofMinutes(1)),
            new Unit("s", Duration.ofSeconds(1)),
            new Unit("ms", Duration.ofMillis(1)),
            new Unit("us", Duration.ofNanos(1000)),
            new Unit("ns", Duration.ofNanos(1)));
    private static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d+)?)(ms|us|ns|d|h|m|s) ?");
    private static final Pattern WEEKS = Pattern.compile("(?i)[-+]?P\\d+W");
    private static final Pattern CALENDAR = Pattern.compile("(?i)[-+]?P[^T]*[YM].*");
    private static final Duration LONGEST = Duration.ofDays(3_652_500);
    private static final int LONGEST_TEXT = 100;

    private Durations() {}

    /** Reads {@code 250ms}, {@code 1h30m}, {@code -3d} or ISO 8601. */
    public static Duration parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw notADuration(text);
        }
        boolean negative = text.startsWith("-");
        String unsigned = negative || text.startsWith("+") ? text.substring(1) : text;
        if (unsigned.startsWith("P") || unsigned.startsWith("p")) {
            return iso(text);
        }
        if (unsigned.equals("0")) {
            return Duration.ZERO;
        }
        Matcher part = PART.matcher(unsigned);
        BigDecimal seconds = BigDecimal.ZERO;
        int at = 0;
        do {
            if (!part.region(at, unsigned.length()).lookingAt()) {
                throw notADuration(text);
            }
            seconds = seconds.add(new BigDecimal(part.group(1)).multiply(seconds(unit(part.group(2)))));
            at = part.end();
        } while (at < unsigned.length());
        return ofSeconds(negative ? seconds.negate() : seconds);
    }

    /** The short form, which {@link #parse} reads back. */
    public static String format(Duration duration) {
        if (duration.isZero()) {
            return "0s";
        }
        StringBuilder text = new StringBuilder(duration.isNegative() ? "-" : "");
        Duration left = duration.abs();
        for (Unit unit : UNITS) {
            long count = left.dividedBy(unit.length);
            if (count > 0) {
                text.append(count).append(unit.symbol);
                left = left.minus(unit.length.multipliedBy(count));
            }
        }
        return text.toString();
    }

    public static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
    }

    /** What is less than a nanosecond is dropped. */
    public static Duration ofSeconds(BigDecimal seconds) {
        if (seconds.abs().compareTo(seconds(LONGEST)) > 0) {
            throw tooLong();
        }
        BigInteger[] parts =
                seconds.movePointRight(9).toBigInteger().divideAndRemainder(BigInteger.valueOf(1_000_000_000));
        return Duration.ofSeconds(parts[0].longValue(), parts[1].longValue());
    }

    public static Duration checked(Duration duration) {
        if (duration.compareTo(LONGEST) > 0 || duration.compareTo(LONGEST.negated()) < 0) {
            throw tooLong();
        }
        return duration;
    }

    private static Duration iso(String text) {
        if (CALENDAR.matcher(text).matches()) {
            throw new BadValue(Values.quote(text)
                    + " has no fixed length, because months and years differ. Write it in days, as in 30d.");
        }
        try {
            return checked(
                    WEEKS.matcher(text).matches()
                            ? Duration.ofDays(Period.parse(text).get(ChronoUnit.DAYS))
                            : Duration.parse(text));
        } catch (DateTimeException | ArithmeticException e) {
            throw notADuration(text);
        }
    }

    private static Duration unit(String symbol) {
        return UNITS.stream()
                .filter(unit -> unit.symbol.equals(symbol))
                .findFirst()
                .orElseThrow()
                .length;
    }

    private static BadValue notADuration(String text) {
        return new BadValue(
                Values.quote(text) + " is not a duration. Write it as in 250ms, 90s, 1h30m, 3d or PT1H30M.");
    }

    private static BadValue tooLong() {
        return new BadValue("A duration cannot be longer than 10,000 years.");
    }
}
