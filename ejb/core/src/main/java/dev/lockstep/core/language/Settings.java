package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conversions that {@link Setting}s share. Each throws {@link BadValue} for what does not fit. */
public final class Settings {
    public static final int LONGEST_NAME = 200;
    public static final int LONGEST_KEY = 500;

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_.-]{1," + LONGEST_NAME + "}");
    private static final Pattern ERROR_TYPE = Pattern.compile("[\\p{L}\\p{N}_.-]{1," + LONGEST_NAME + "}");

    private Settings() {}

    public static Duration duration(Object value) {
        if (value instanceof Duration duration) {
            return duration;
        }
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            throw new BadValue("It must be a duration, but is " + Values.describe(value) + ".");
        }
        return Durations.parse(Values.text(value));
    }

    public static Duration positiveDuration(Object value) {
        Duration duration = duration(value);
        if (duration.isNegative() || duration.isZero()) {
            throw new BadValue("It must be longer than zero, but is " + Durations.format(duration) + ".");
        }
        return duration;
    }

    public static Integer count(Object value) {
        if (value instanceof Long count && count >= 1) {
            return (int) Math.min(count, Integer.MAX_VALUE);
        }
        throw new BadValue("It must be a whole number from 1 up, but is " + Values.describe(value) + ".");
    }

    public static Double factor(Object value) {
        if (value instanceof Number number && number.doubleValue() >= 1) {
            return number.doubleValue();
        }
        throw new BadValue("It must be a number from 1 up, but is " + Values.describe(value) + ".");
    }

    public static Map<String, @Nullable Object> map(Object value) {
        return Values.asMap(value, "It");
    }

    /** Of a workflow, a step, an endpoint and the like. */
    public static String name(Object value) {
        String name = Values.text(value);
        if (!NAME.matcher(name).matches() || name.chars().allMatch(c -> c == '.')) {
            throw new BadValue(Values.quote(name) + " is not a name. Use up to " + LONGEST_NAME
                    + " letters, digits, '-', '_' and '.'.");
        }
        return name;
    }

    /** Of a queue, a person, a group and the like, which others have chosen. */
    public static String foreignName(Object value) {
        return Texts.bounded(word(value), "It", LONGEST_NAME);
    }

    public static String messageName(Object value) {
        String name = foreignName(value);
        if (name.startsWith(Message.ANSWER_PREFIX)) {
            throw new BadValue("A message's name cannot begin with '" + Message.ANSWER_PREFIX + "'.");
        }
        return name;
    }

    /** A business key or a correlation. */
    public static String key(Object value) {
        String key = Values.text(value);
        if (key.isEmpty()) {
            throw new BadValue("It cannot be empty.");
        }
        return Texts.bounded(key, "It", LONGEST_KEY);
    }

    public static String errorType(Object value) {
        String type = word(value);
        if (!ERROR_TYPE.matcher(type).matches() || ("." + type + ".").contains("..")) {
            throw new BadValue(Values.quote(type) + " is not an error's type. Join words with dots, as in"
                    + " payment.declined; 'payment' covers all beneath it, and a sentence goes in 'message'.");
        }
        return type;
    }

    private static String word(Object value) {
        if (value instanceof List<?> || value instanceof Map<?, ?> || value.equals("")) {
            throw new BadValue("It must be a name, but is " + Values.describe(value) + ".");
        }
        return Values.text(value);
    }
}
