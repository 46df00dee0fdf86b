package dev.lockstep.core.values;

import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A digest of a value's stored form, with what equality ignores taken out first. */
final class Fingerprint {
    private static final int LENGTH = 16;

    private Fingerprint() {}

    static byte[] of(@Nullable Object value) {
        try {
            byte[] stored = ValueCodec.encode(canonical(value));
            return Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(stored), LENGTH);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256.", e);
        }
    }

    private static @Nullable Object canonical(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            Long whole = Numbers.exactInt(decimal);
            return whole != null ? whole : Numbers.checked(decimal.stripTrailingZeros());
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>(list.size());
            list.forEach(item -> items.add(canonical(item)));
            return items;
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> sorted = new TreeMap<>();
            map.forEach((key, member) -> sorted.put(String.valueOf(key), canonical(member)));
            return sorted;
        }
        return value;
    }
}
