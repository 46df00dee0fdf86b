package dev.lockstep.core.values;

import org.jspecify.annotations.Nullable;

/** One value in the stored format. */
public final class ValueCodec {
    private ValueCodec() {}

    public static byte[] encode(@Nullable Object value) {
        ValueWriter out = new ValueWriter();
        out.writeValue(value);
        return out.toBytes();
    }

    public static @Nullable Object decode(byte[] bytes) {
        ValueReader in = new ValueReader(bytes);
        Object value = in.readValue();
        if (!in.atEnd()) {
            throw in.damaged();
        }
        return value;
    }
}
