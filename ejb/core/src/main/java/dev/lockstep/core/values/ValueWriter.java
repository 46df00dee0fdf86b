package dev.lockstep.core.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the stored format, which keeps each value's type and digits. Numbers are zigzag varints, text is its length
 * and UTF-8, and a value is a {@link Tag} and its parts. Within one value a map key is spelt out only once, so a list
 * of rows does not repeat its columns' names.
 */
public final class ValueWriter {
    private byte[] buffer = new byte[128];
    private int size;
    private final Map<String, Integer> keys = new HashMap<>();

    public void writeLong(long number) {
        reserve(10);
        long rest = (number << 1) ^ (number >> 63);
        while ((rest & ~0x7FL) != 0) {
            buffer[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        buffer[size++] = (byte) rest;
    }

    public void writeString(String text) {
        writeBytes(text.getBytes(UTF_8));
    }

    public void writeBytes(byte[] bytes) {
        writeLong(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    /** Writes a value, or any maps and lists of values. */
    public void writeValue(@Nullable Object value) {
        keys.clear();
        write(value, 0);
    }

    public int size() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, size);
    }

    private void write(@Nullable Object value, int level) {
        if (level > Limits.ENVELOPE_NESTING) {
            throw TooLarge.nesting();
        }
        if (value == null) {
            writeLong(Tag.NULL);
        } else if (value instanceof String text) {
            writeLong(Tag.STRING);
            writeString(text);
        } else if (value instanceof Long whole) {
            tagged(Tag.INT, whole);
        } else if (value instanceof Boolean bool) {
            writeLong(bool ? Tag.TRUE : Tag.FALSE);
        } else if (value instanceof BigDecimal decimal) {
            writeDecimal(Numbers.checked(decimal));
        } else if (value instanceof Instant instant) {
            tagged(Tag.TIMESTAMP, instant.getEpochSecond());
            writeLong(instant.getNano());
        } else if (value instanceof Duration duration) {
            tagged(Tag.DURATION, duration.getSeconds());
            writeLong(duration.getNano());
        } else if (value instanceof LocalDate date) {
            tagged(Tag.DATE, date.toEpochDay());
        } else if (value instanceof Map<?, ?> map) {
            tagged(Tag.MAP, map.size());
            map.forEach((key, member) -> {
                writeKey(String.valueOf(key));
                write(member, level + 1);
            });
        } else if (value instanceof List<?> list) {
            tagged(Tag.LIST, list.size());
            for (Object item : list) {
                write(item, level + 1);
            }
        } else {
            write(Values.of(value), level);
        }
    }

    private void writeDecimal(BigDecimal decimal) {
        BigInteger digits = decimal.unscaledValue();
        if (digits.bitLength() < Long.SIZE) {
            tagged(Tag.DECIMAL, decimal.scale());
            writeLong(digits.longValue());
        } else {
            tagged(Tag.LONG_DECIMAL, decimal.scale());
            writeBytes(digits.toByteArray());
        }
    }

    /** A length is never negative, which leaves the negative numbers to name the keys that came before. */
    private void writeKey(String key) {
        Integer known = keys.putIfAbsent(key, keys.size());
        if (known == null) {
            writeString(key);
        } else {
            writeLong(-1L - known);
        }
    }

    private void tagged(int tag, long number) {
        writeLong(tag);
        writeLong(number);
    }

    private void reserve(int more) {
        if (more > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, more), buffer.length * 2));
        }
    }
}
