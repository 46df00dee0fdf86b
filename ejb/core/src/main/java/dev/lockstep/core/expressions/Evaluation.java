package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of one expression: what it sees, its macros' variables, and how much work it may still do. */
final class Evaluation {
    /** What making a small object costs, so that the budget bounds memory as well as time. */
    static final int OBJECT = 4;

    private static final int BYTES_PER_UNIT = 8;

    final Bindings bindings;
    final @Nullable Object[] locals;
    private long budget;

    Evaluation(Bindings bindings, int locals, long budget) {
        this.bindings = bindings;
        this.locals = new Object[locals];
        this.budget = budget;
    }

    void spend(long units) {
        budget -= units;
        if (budget < 0) {
            throw new TooLarge(String.format(
                    Locale.ROOT,
                    "The expression does more than the limit of %,d operations. Split the work with forEach.",
                    Limits.EXPRESSION_COST));
        }
    }

    void spendBytes(long bytes) {
        spend(bytes / BYTES_PER_UNIT);
    }

    /** Pays for a text of this length, before it is made. */
    void spendText(long length) {
        Values.checkSize(length + BYTES_PER_UNIT);
        spend(OBJECT + length / BYTES_PER_UNIT);
    }

    /** Pays for working on a number. Long ones take time by the square of their digits. */
    BigDecimal decimal(@Nullable Object number) {
        BigDecimal decimal = Numbers.decimal(number);
        long digits = Values.size(decimal);
        spend(2 + digits * digits / 1000);
        return decimal;
    }

    String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        String text = Values.text(value);
        spendText(text.length());
        spendBytes(Values.size(value));
        return text;
    }

    List<@Nullable Object> list(@Nullable Object[] items) {
        spend(OBJECT + items.length);
        return Values.listOfValues(items);
    }

    Map<String, @Nullable Object> map(Map<String, @Nullable Object> members) {
        spend(OBJECT * (3L + members.size()));
        return Values.mapOfValues(members);
    }
}
