package dev.lockstep.core.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Ints and decimals, which mix freely. */
public final class Numbers {
    /** Room for every digit, a sign, a point and an exponent. */
    static final int LONGEST_TEXT = Limits.DIGITS + Limits.EXPONENT + 16;

    private Numbers() {}

    public static boolean isNumber(@Nullable Object value) {
        return value instanceof Long || value instanceof BigDecimal;
    }

    /** An int or a decimal, as a decimal. */
    public static BigDecimal decimal(@Nullable Object number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        throw new BadValue("Expected a number, but found " + Values.describe(number) + ".");
    }

    /** The number as an int, or null if it is no number, has a fraction or does not fit. */
    public static @Nullable Long exactInt(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            long whole = decimal.longValue();
            return decimal.compareTo(BigDecimal.valueOf(whole)) == 0 ? whole : null;
        }
        return value instanceof Long whole ? whole : null;
    }

    /** Reads a decimal with exactly the digits written. */
    public static BigDecimal parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw TooLarge.number();
        }
        try {
            return checked(new BigDecimal(text));
        } catch (NumberFormatException e) {
            throw new BadValue(Values.quote(text) + " is not a number that a decimal can hold.", e);
        }
    }

    /** The decimal with no positive exponent, if it is within the limits. */
    public static BigDecimal checked(BigDecimal decimal) {
        int scale = decimal.scale();
        if (scale > Limits.EXPONENT || decimal.precision() - Math.min(0L, scale) > Limits.DIGITS) {
            throw TooLarge.number();
        }
        return scale < 0 ? decimal.setScale(0) : decimal;
    }

    /** An int where it fits, else a decimal. */
    static Object whole(BigInteger whole) {
        if (whole.bitLength() < Long.SIZE) {
            return whole.longValue();
        }
        return checked(new BigDecimal(whole));
    }
}
