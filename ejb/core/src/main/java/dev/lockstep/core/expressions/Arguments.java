package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of one call of a function, each checked as it is asked for. */
final class Arguments {
    final Evaluation in;
    private final Library.Entry function;
    private final @Nullable Object[] values;

    Arguments(Evaluation in, Library.Entry function, @Nullable Object[] values) {
        this.in = in;
        this.function = function;
        this.values = values;
    }

    boolean has(int position) {
        return position < values.length;
    }

    @Nullable
    Object get(int position) {
        return values[position];
    }

    List<@Nullable Object> all() {
        return Arrays.asList(values);
    }

    /** A string that the function will read through. */
    String string(int position) {
        String text = stringUnread(position);
        in.spendBytes(text.length());
        return text;
    }

    String stringUnread(int position) {
        if (values[position] instanceof String text) {
            return text;
        }
        throw wrong(position, "a string");
    }

    long integer(int position) {
        Long whole = Numbers.exactInt(values[position]);
        if (whole == null) {
            throw wrong(position, "an int");
        }
        return whole;
    }

    int between(int position, int least, int most) {
        long whole = integer(position);
        if (whole < least || whole > most) {
            throw wrong(position, "an int from " + least + " to " + most);
        }
        return (int) whole;
    }

    BigDecimal number(int position) {
        if (!Numbers.isNumber(values[position])) {
            throw wrong(position, "a number");
        }
        return in.decimal(values[position]);
    }

    List<@Nullable Object> list(int position) {
        if (!(values[position] instanceof List<?>)) {
            throw wrong(position, "a list");
        }
        return Values.asList(values[position], "It");
    }

    Map<String, @Nullable Object> map(int position) {
        if (!(values[position] instanceof Map<?, ?>)) {
            throw wrong(position, "a map");
        }
        return Values.asMap(values[position], "It");
    }

    /** UTC where it is left out. */
    ZoneId zone(int position) {
        return has(position) ? Times.zone(string(position)) : ZoneOffset.UTC;
    }

    BadValue wrong(int position, String wanted) {
        return new BadValue(
                function.usage() + " needs " + wanted + ", but got " + Values.describe(values[position]) + ".");
    }
}
