package dev.lockstep.core.values;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns one Java object into a value. It counts as it goes, so a huge or cyclic object is refused early. */
final class Freezer {
    private long bytes;

    @Nullable
    Object freeze(@Nullable Object java, int level) {
        if (java instanceof FrozenList || java instanceof FrozenMap) {
            spend(Values.size(java), level + Values.depth(java));
            return java;
        }
        if (java instanceof Map<?, ?> map) {
            return map(map, level + 1);
        }
        if (java instanceof Collection<?> collection) {
            return list(collection.toArray(new Object[0]), level + 1);
        }
        if (java instanceof Optional<?> optional) {
            return freeze(optional.orElse(null), level);
        }
        if (java != null && java.getClass().isArray() && !(java instanceof byte[])) {
            @Nullable Object[] items = new Object[Array.getLength(java)];
            for (int i = 0; i < items.length; i++) {
                items[i] = Array.get(java, i);
            }
            return list(items, level + 1);
        }
        Object scalar = java == null ? null : scalar(java);
        spend(Values.size(scalar), level);
        return scalar;
    }

    private FrozenList list(@Nullable Object[] items, int level) {
        spend(Values.SLOT, level);
        for (int i = 0; i < items.length; i++) {
            items[i] = freeze(items[i], level);
        }
        return FrozenList.owning(items);
    }

    private FrozenMap map(Map<?, ?> map, int level) {
        spend(Values.SLOT, level);
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (var member : map.entrySet()) {
            String key = Values.text(freeze(member.getKey(), level));
            if (members.containsKey(key)) {
                throw new BadValue("The map has the key " + Values.quote(key) + " twice.");
            }
            members.put(key, freeze(member.getValue(), level));
        }
        return new FrozenMap(members);
    }

    private void spend(long more, int level) {
        bytes += more;
        if (bytes > Limits.VALUE_SIZE) {
            throw TooLarge.value();
        }
        if (level > Limits.NESTING) {
            throw TooLarge.nesting();
        }
    }

    private static Object scalar(Object java) {
        if (java instanceof Long || java instanceof Boolean) {
            return java;
        }
        if (java instanceof CharSequence || java instanceof Character) {
            return wellFormed(java.toString());
        }
        if (java instanceof Number number) {
            return number(number);
        }
        if (java instanceof Enum<?> constant) {
            return constant.name();
        }
        if (java instanceof byte[] binary) {
            return Base64.getEncoder().encodeToString(binary);
        }
        if (java instanceof UUID
                || java instanceof URI
                || java instanceof ZoneId
                || java instanceof LocalTime
                || java instanceof OffsetTime) {
            return java.toString();
        }
        return time(java);
    }

    private static Object number(Number number) {
        if (number instanceof BigDecimal decimal) {
            return Numbers.checked(decimal);
        }
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number.longValue();
        }
        if (number instanceof BigInteger whole) {
            return Numbers.whole(whole);
        }
        // The shortest text of a double is the number that was meant: 0.1, not 0.1000000000000000055.
        return Numbers.parse(number.toString());
    }

    private static Object time(Object java) {
        if (java instanceof Instant instant) {
            return Times.checked(instant);
        }
        if (java instanceof LocalDate date) {
            return Times.checked(date);
        }
        if (java instanceof Duration duration) {
            return Durations.checked(duration);
        }
        if (java instanceof OffsetDateTime time) {
            return Times.checked(time.toInstant());
        }
        if (java instanceof ZonedDateTime time) {
            return Times.checked(time.toInstant());
        }
        if (java instanceof LocalDateTime time) {
            return Times.checked(time.toInstant(ZoneOffset.UTC));
        }
        throw new BadValue("A " + java.getClass().getName() + " cannot be a workflow value. "
                + "Use text, a number, a boolean, a java.time value, a list or a map.");
    }

    /** Half a surrogate pair has no UTF-8 form, and would come back from storage as a question mark. */
    static String wellFormed(String text) {
        int at = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new BadValue(
                        "The text has half of a Unicode surrogate pair (\\u%04X) at position %d.".formatted(point, at));
            }
            at += Character.charCount(point);
        }
        return text;
    }
}
