package dev.lockstep.runtime.instances;

import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.runtime.storage.Document;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of an instance's history. {@code seq} counts from 1, with no gaps. */
public record Entry(
        long seq,
        Instant at,
        String type,
        @Nullable String step,
        @Nullable String actor,
        @Nullable String message) {

    private static final int FORMAT = 1;

    public Map<String, @Nullable Object> toValue() {
        return Document.of("seq", seq)
                .and("at", at)
                .and("type", type)
                .and("step", step)
                .and("actor", actor)
                .and("message", message)
                .toMap();
    }

    /** Times are kept to the millisecond, each as the distance from the one before. */
    static byte[] encode(List<Entry> entries) {
        ValueWriter out = new ValueWriter();
        out.writeLong(FORMAT);
        out.writeLong(entries.get(0).seq());
        long before = 0;
        for (Entry entry : entries) {
            long millis = Math.max(before, entry.at().toEpochMilli());
            out.writeLong(millis - before);
            before = millis;
            out.writeString(entry.type());
            out.writeValue(entry.step());
            out.writeValue(entry.actor());
            out.writeValue(entry.message());
        }
        return out.toBytes();
    }

    static List<Entry> decode(byte[] stored) {
        ValueReader in = new ValueReader(stored);
        long format = in.readLong();
        if (format != FORMAT) {
            throw new IllegalStateException("This history has format " + format + ", which needs a newer Lockstep.");
        }
        List<Entry> entries = new ArrayList<>();
        long seq = in.readLong();
        long millis = 0;
        while (!in.atEnd()) {
            millis += in.readLong();
            entries.add(new Entry(
                    seq++,
                    Instant.ofEpochMilli(millis),
                    in.readString(),
                    (String) in.readValue(),
                    (String) in.readValue(),
                    (String) in.readValue()));
        }
        return entries;
    }
}
