package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What unquoted text stands for, by YAML 1.2's core schema. Numbers are read from their digits, and so are exact. */
final class Scalars {
    private static final Pattern WHOLE = Pattern.compile("[-+]?[0-9]+");
    private static final Pattern FRACTION = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]++(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");
    private static final Pattern RADIX = Pattern.compile("0x[0-9a-fA-F]+|0o[0-7]+");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

    private Scalars() {}

    static @Nullable Object resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "true", "True", "TRUE" -> true;
            case "false", "False", "FALSE" -> false;
            default -> "+-.0123456789".indexOf(text.charAt(0)) < 0 ? text : number(text);
        };
    }

    private static @Nullable Object number(String text) {
        if (NOT_FINITE.matcher(text).matches()) {
            throw new BadValue("Numbers are exact, so there is no " + text + ". If it is text, put it in quotes.");
        }
        try {
            if (WHOLE.matcher(text).matches()) {
                return Long.valueOf(text);
            }
            if (RADIX.matcher(text).matches()) {
                return Long.valueOf(text.substring(2), text.charAt(1) == 'x' ? 16 : 8);
            }
        } catch (NumberFormatException e) {
            throw new BadValue(
                    Values.quote(text)
                            + " is too large for an int. Add '.0' for a decimal, or put it in quotes for text.",
                    e);
        }
        if (!FRACTION.matcher(text).matches()) {
            return text;
        }
        try {
            if (text.length() <= Limits.DIGITS + Limits.EXPONENT) {
                return Values.of(new BigDecimal(text));
            }
        } catch (NumberFormatException e) {
            throw tooLarge(text);
        }
        throw tooLarge(text);
    }

    private static BadValue tooLarge(String text) {
        return new BadValue(Values.quote(text) + " is past the limit of " + Limits.DIGITS
                + " digits. If it is text, put it in quotes.");
    }
}
