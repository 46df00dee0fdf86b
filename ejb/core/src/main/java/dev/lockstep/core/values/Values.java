package dev.lockstep.core.values;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes, compares and describes values. */
public final class Values {
    /** What each value counts for at least: the reference to it. */
    static final int SLOT = 8;

    private static final int QUOTED_LENGTH = 60;

    private Values() {}

    /** The value of a Java object, deeply immutable and within the limits. A list or map that is one is not walked. */
    public static @Nullable Object of(@Nullable Object java) {
        return new Freezer().freeze(java, 0);
    }

    public static Map<String, @Nullable Object> map(Map<String, ? extends @Nullable Object> java) {
        return asMap(of(java), "It");
    }

    public static List<@Nullable Object> list(Collection<? extends @Nullable Object> java) {
        return asList(of(java), "It");
    }

    /** A list of items that are values already, without walking them again. It takes over the array. */
    public static List<@Nullable Object> listOfValues(@Nullable Object[] values) {
        return checked(FrozenList.owning(values));
    }

    /** A map of members that are values already, without walking them again. It takes over the map. */
    public static Map<String, @Nullable Object> mapOfValues(Map<String, @Nullable Object> values) {
        return checked(new FrozenMap(values));
    }

    /** One list after the other. Growing a list item by item takes linear time in all. */
    public static List<@Nullable Object> concat(List<@Nullable Object> head, List<@Nullable Object> tail) {
        return checked(((FrozenList) list(head)).followedBy((FrozenList) list(tail)));
    }

    /** How many items {@link #concat} would copy. */
    public static int concatCost(List<@Nullable Object> head, List<@Nullable Object> tail) {
        boolean inPlace = head instanceof FrozenList frozen && !frozen.lacksRoomFor(tail.size());
        return tail.size() + (inPlace ? 0 : head.size());
    }

    /** A copy of the map in which the key has this value. */
    public static Map<String, @Nullable Object> with(
            Map<String, ? extends @Nullable Object> map, String key, @Nullable Object value) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>(map(map));
        copy.put(key, of(value));
        return mapOfValues(copy);
    }

    /** The value as a map; {@code what} begins the sentence that says it is not one. */
    @SuppressWarnings("unchecked")
    public static Map<String, @Nullable Object> asMap(@Nullable Object value, String what) {
        if (value instanceof Map<?, ?>) {
            return (Map<String, @Nullable Object>) value;
        }
        throw new BadValue(what + " must be a map, but is " + describe(value) + ".");
    }

    /** The value as a list; {@code what} begins the sentence that says it is not one. */
    @SuppressWarnings("unchecked")
    public static List<@Nullable Object> asList(@Nullable Object value, String what) {
        if (value instanceof List<?>) {
            return (List<@Nullable Object>) value;
        }
        throw new BadValue(what + " must be a list, but is " + describe(value) + ".");
    }

    /** As interpolation writes it: text as it is, anything else as JSON, times without their quotes. */
    public static String text(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value instanceof List<?> || value instanceof Map<?, ?> ? Json.write(value) : String.valueOf(value);
    }

    /** Whether two values are equal: 1 equals 1.0, and the order of a map's keys does not count. */
    @SuppressWarnings("ReferenceEquality") // A shared list or map need not be walked.
    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a == b) {
            return true;
        }
        if (a instanceof BigDecimal || b instanceof BigDecimal) {
            return Numbers.isNumber(a)
                    && Numbers.isNumber(b)
                    && Numbers.decimal(a).compareTo(Numbers.decimal(b)) == 0;
        }
        if (a instanceof List<?> left && b instanceof List<?> right) {
            return equalLists(left, right);
        }
        if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
            return equalMaps(left, right);
        }
        return Objects.equals(a, b);
    }

    private static boolean equalLists(List<?> left, List<?> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (int i = 0; i < left.size(); i++) {
            if (!equal(left.get(i), right.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalMaps(Map<?, ?> left, Map<?, ?> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (var member : left.entrySet()) {
            if (!right.containsKey(member.getKey()) || !equal(member.getValue(), right.get(member.getKey()))) {
                return false;
            }
        }
        return true;
    }

    /** Sixteen bytes that are the same for {@linkplain #equal equal} values, in every release. */
    public static byte[] fingerprint(@Nullable Object value) {
        return Fingerprint.of(value);
    }

    /** The name of the value's type, as authors write it. */
    public static String typeName(@Nullable Object value) {
        return value == null ? "null" : Type.of(value).label();
    }

    /** The value for an error message, such as "the string 'abc'" or "a list". It is always short. */
    public static String describe(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            return "a " + typeName(value);
        }
        return "the " + typeName(value) + " " + (value instanceof String text ? quote(text) : shorten(text(value)));
    }

    /** The text in quotes for an error message, cut short if it is long. */
    public static String quote(String text) {
        return "'" + shorten(text) + "'";
    }

    private static String shorten(String text) {
        if (text.length() <= QUOTED_LENGTH) {
            return text;
        }
        boolean splitsPair = Character.isHighSurrogate(text.charAt(QUOTED_LENGTH - 1));
        return text.substring(0, splitsPair ? QUOTED_LENGTH - 1 : QUOTED_LENGTH) + "...";
    }

    /** About how many bytes the value takes, with a shared part counted each time it occurs. It walks no value. */
    public static long size(@Nullable Object value) {
        if (value instanceof String text) {
            return SLOT + (long) text.length();
        }
        if (value == null || value instanceof Long) {
            return SLOT;
        }
        if (value instanceof FrozenList list) {
            return list.bytes;
        }
        if (value instanceof FrozenMap map) {
            return map.bytes;
        }
        if (value instanceof BigDecimal decimal) {
            return SLOT + (long) Math.max(decimal.precision(), decimal.scale());
        }
        if (value instanceof Boolean) {
            return SLOT;
        }
        return value instanceof List<?> || value instanceof Map<?, ?> ? size(of(value)) : 3 * SLOT;
    }

    /** Refuses a value of this size before it is made. */
    public static void checkSize(long bytes) {
        if (bytes > Limits.VALUE_SIZE) {
            throw TooLarge.value();
        }
    }

    static int depth(@Nullable Object value) {
        if (value instanceof FrozenList list) {
            return list.depth;
        }
        return value instanceof FrozenMap map ? map.depth : 0;
    }

    private static <T> T checked(T value) {
        checkSize(size(value));
        if (depth(value) > Limits.NESTING) {
            throw TooLarge.nesting();
        }
        return value;
    }
}
