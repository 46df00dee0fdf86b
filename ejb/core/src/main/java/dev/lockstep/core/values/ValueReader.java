package dev.lockstep.core.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ValueWriter} wrote. No length is trusted further than there are bytes left. */
public final class ValueReader {
    private static final int LARGEST_FIRST_CAPACITY = 1024;

    private final byte[] bytes;
    private int at;
    private final List<String> keys = new ArrayList<>();

    public ValueReader(byte[] bytes) {
        this.bytes = bytes;
    }

    public boolean atEnd() {
        return at == bytes.length;
    }

    public long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE && !atEnd(); shift += 7) {
            byte next = bytes[at++];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw damaged();
    }

    public String readString() {
        return string(readLong());
    }

    public byte[] readBytes() {
        int length = fitting(readLong());
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    public @Nullable Object readValue() {
        keys.clear();
        try {
            return read(0);
        } catch (DateTimeException | ArithmeticException | NumberFormatException | TooLarge e) {
            throw damaged();
        }
    }

    private @Nullable Object read(int level) {
        if (level > Limits.ENVELOPE_NESTING) {
            throw damaged();
        }
        return switch (Math.toIntExact(readLong())) {
            case Tag.NULL -> null;
            case Tag.FALSE -> false;
            case Tag.TRUE -> true;
            case Tag.INT -> Long.valueOf(readLong());
            case Tag.DECIMAL -> {
                int scale = Math.toIntExact(readLong());
                yield Numbers.checked(BigDecimal.valueOf(readLong(), scale));
            }
            case Tag.LONG_DECIMAL -> longDecimal();
            case Tag.STRING -> readString();
            case Tag.TIMESTAMP -> Instant.ofEpochSecond(readLong(), readLong());
            case Tag.DATE -> LocalDate.ofEpochDay(readLong());
            case Tag.DURATION -> Duration.ofSeconds(readLong(), readLong());
            case Tag.LIST -> list(level);
            case Tag.MAP -> map(level);
            default -> throw damaged();
        };
    }

    private BigDecimal longDecimal() {
        int scale = Math.toIntExact(readLong());
        byte[] digits = readBytes();
        if (digits.length > Limits.DIGITS) {
            throw damaged();
        }
        return Numbers.checked(new BigDecimal(new BigInteger(digits), scale));
    }

    private FrozenList list(int level) {
        int length = fitting(readLong());
        // Nested lists could each claim all the bytes that are left, so room is made only as items arrive.
        List<@Nullable Object> items = new ArrayList<>(Math.min(length, LARGEST_FIRST_CAPACITY));
        for (int i = 0; i < length; i++) {
            items.add(read(level + 1));
        }
        return FrozenList.owning(items.toArray());
    }

    private FrozenMap map(int level) {
        int length = fitting(readLong());
        Map<String, @Nullable Object> members = new LinkedHashMap<>(Math.min(length, LARGEST_FIRST_CAPACITY) * 2);
        for (int i = 0; i < length; i++) {
            members.put(key(), read(level + 1));
        }
        return new FrozenMap(members);
    }

    private String key() {
        long length = readLong();
        if (length >= 0) {
            String key = string(length);
            keys.add(key);
            return key;
        }
        if (length < -keys.size()) {
            throw damaged();
        }
        return keys.get((int) (-1 - length));
    }

    private String string(long claimed) {
        int length = fitting(claimed);
        at += length;
        return new String(bytes, at - length, length, UTF_8);
    }

    private int fitting(long length) {
        if (length < 0 || length > bytes.length - at) {
            throw damaged();
        }
        return (int) length;
    }

    BadValue damaged() {
        return new BadValue("The stored data is damaged at byte " + at + " of " + bytes.length + ".");
    }
}
