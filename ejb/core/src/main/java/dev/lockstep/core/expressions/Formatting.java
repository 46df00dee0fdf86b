package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code '%s costs %.2f'.format([name, price])}. */
final class Formatting {
    private static final Pattern CLAUSE = Pattern.compile("%(?:\\.(\\d{1,3}))?(.?)");
    private static final int DEFAULT_PLACES = 6;

    private Formatting() {}

    static String format(Evaluation in, String format, List<@Nullable Object> values) {
        StringBuilder text = new StringBuilder();
        Matcher clause = CLAUSE.matcher(format);
        int copied = 0;
        int used = 0;
        while (clause.find()) {
            text.append(format, copied, clause.start());
            copied = clause.end();
            in.spend(Evaluation.OBJECT);
            if (clause.group().equals("%%")) {
                text.append('%');
                continue;
            }
            if (used == values.size()) {
                throw new BadValue("The format has more clauses than the " + used + " values given.");
            }
            int places = clause.group(1) == null ? DEFAULT_PLACES : Integer.parseInt(clause.group(1));
            String part = clause(in, clause.group(2), places, values.get(used++));
            Values.checkSize((long) text.length() + part.length());
            text.append(part);
        }
        in.spendText((long) text.length() + format.length() - copied);
        return text.append(format, copied, format.length()).toString();
    }

    private static String clause(Evaluation in, String verb, int places, @Nullable Object value) {
        return switch (verb) {
            case "s" -> in.text(value);
            case "d" -> in.decimal(value).toPlainString();
            case "f" ->
                in.decimal(value).setScale(places, RoundingMode.HALF_EVEN).toPlainString();
            case "e" ->
                String.format(
                        Locale.ROOT,
                        "%." + places + "e",
                        in.decimal(value).round(new MathContext(places + 1, RoundingMode.HALF_EVEN)));
            case "b" -> digits(value, 2);
            case "o" -> digits(value, 8);
            case "x" -> digits(value, 16);
            case "X" -> digits(value, 16).toUpperCase(Locale.ROOT);
            default ->
                throw new BadValue(
                        "A format has no clause '%" + verb + "'. Use %s, %d, %f, %.2f, %e, %b, %o, %x or %%.");
        };
    }

    private static String digits(@Nullable Object value, int radix) {
        Long whole = Numbers.exactInt(value);
        if (whole == null) {
            throw new BadValue("%b, %o and %x need an int, but got " + Values.describe(value) + ".");
        }
        return Long.toString(whole, radix);
    }
}
