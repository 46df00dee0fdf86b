package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. Nothing is rounded but a quotient that does not end. */
final class Arithmetic {
    private static final int QUOTIENT_DIGITS = 34;

    private Arithmetic() {}

    static Object add(Evaluation in, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return exact(Math::addExact, a, b);
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            return Numbers.checked(in.decimal(left).add(in.decimal(right)));
        }
        if (left instanceof String a && right instanceof String b) {
            in.spendText((long) a.length() + b.length());
            return a + b;
        }
        if (right instanceof Duration duration && isTime(left)) {
            return shift(left, duration);
        }
        if (left instanceof Duration duration && isTime(right)) {
            return shift(right, duration);
        }
        if (left instanceof List<?> && right instanceof List<?>) {
            List<@Nullable Object> head = Values.asList(left, "It");
            List<@Nullable Object> tail = Values.asList(right, "It");
            in.spend(Evaluation.OBJECT + (long) Values.concatCost(head, tail));
            return Values.concat(head, tail);
        }
        if (left instanceof Map<?, ?> && right instanceof Map<?, ?>) {
            Map<String, @Nullable Object> merged = new LinkedHashMap<>(Values.asMap(left, "It"));
            merged.putAll(Values.asMap(right, "It"));
            return in.map(merged);
        }
        throw Operator.mismatch("add", left, right);
    }

    static Object subtract(Evaluation in, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return exact(Math::subtractExact, a, b);
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            return Numbers.checked(in.decimal(left).subtract(in.decimal(right)));
        }
        if (right instanceof Duration duration && isTime(left)) {
            return shift(left, duration.negated());
        }
        if (left instanceof Instant a && right instanceof Instant b) {
            return Duration.ofSeconds(a.getEpochSecond() - b.getEpochSecond(), (long) a.getNano() - b.getNano());
        }
        if (left instanceof LocalDate a && right instanceof LocalDate b) {
            return Duration.ofDays(a.toEpochDay() - b.toEpochDay());
        }
        throw Operator.mismatch("subtract", left, right);
    }

    static Object multiply(Evaluation in, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return exact(Math::multiplyExact, a, b);
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            return Numbers.checked(in.decimal(left).multiply(in.decimal(right)));
        }
        if (left instanceof Duration duration && Numbers.isNumber(right)) {
            return Durations.ofSeconds(Durations.seconds(duration).multiply(in.decimal(right)));
        }
        if (right instanceof Duration duration && Numbers.isNumber(left)) {
            return Durations.ofSeconds(Durations.seconds(duration).multiply(in.decimal(left)));
        }
        throw Operator.mismatch("multiply", left, right);
    }

    static Object divide(Evaluation in, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b && b != 0 && a % b == 0) {
            return b == -1 ? negate(in, a) : Long.valueOf(a / b);
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            return quotient(in, in.decimal(left), in.decimal(right));
        }
        if (left instanceof Duration duration && Numbers.isNumber(right)) {
            return Durations.ofSeconds(quotient(in, Durations.seconds(duration), in.decimal(right)));
        }
        if (left instanceof Duration a && right instanceof Duration b) {
            return MathFunctions.intIfWhole(quotient(in, Durations.seconds(a), Durations.seconds(b)));
        }
        throw Operator.mismatch("divide", left, right);
    }

    static Object remainder(Evaluation in, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b && b != 0) {
            return a % b;
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            BigDecimal dividend = in.decimal(left);
            BigDecimal divisor = divisor(in.decimal(right));
            return Numbers.checked(dividend.subtract(
                    dividend.divide(divisor, 0, RoundingMode.DOWN).multiply(divisor)));
        }
        throw Operator.mismatch("take the remainder of", left, right);
    }

    static Object negate(Evaluation in, @Nullable Object value) {
        in.spend(1);
        if (value instanceof Long whole) {
            return exact(Math::subtractExact, 0, whole);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.negate();
        }
        if (value instanceof Duration duration) {
            return duration.negated();
        }
        throw new BadValue("Cannot negate " + Values.describe(value) + ".");
    }

    static BadValue overflow() {
        return new BadValue("The result overflows a 64-bit int. Work in decimals, as in decimal(x).");
    }

    private static BigDecimal quotient(Evaluation in, BigDecimal dividend, BigDecimal divisor) {
        in.spend(QUOTIENT_DIGITS);
        // A longer dividend keeps its length, so that dividing by 1 or 100 never loses digits.
        MathContext digits = new MathContext(Math.max(QUOTIENT_DIGITS, dividend.precision()), RoundingMode.HALF_EVEN);
        return Numbers.checked(dividend.divide(divisor(divisor), digits));
    }

    private static BigDecimal divisor(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new BadValue("Division by zero.");
        }
        return divisor;
    }

    private static Long exact(LongBinaryOperator operator, long a, long b) {
        try {
            return operator.applyAsLong(a, b);
        } catch (ArithmeticException e) {
            throw overflow();
        }
    }

    private static boolean isTime(@Nullable Object value) {
        return value instanceof Instant || value instanceof LocalDate || value instanceof Duration;
    }

    private static Object shift(@Nullable Object time, Duration by) {
        if (time instanceof Instant instant) {
            return Times.checked(instant.plus(by));
        }
        if (time instanceof Duration duration) {
            return Durations.checked(duration.plus(by));
        }
        if (time instanceof LocalDate date && by.equals(Duration.ofDays(by.toDays()))) {
            return Times.checked(date.plusDays(by.toDays()));
        }
        throw new BadValue("A date moves only by whole days, not by " + Durations.format(by.abs())
                + ". Make it a timestamp first, with timestamp(date, zone).");
    }
}
