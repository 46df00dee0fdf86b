package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's two columns. Maps are written member by member, since each may be as large and deep as a value can be. */
final class RunFormat {
    /** A run lasts an hour, so one in another format is refused, and not converted. */
    private static final int VERSION = 1;

    private RunFormat() {}

    static byte[] write(DebugRun.Setup setup) {
        ValueWriter out = new ValueWriter();
        out.writeLong(VERSION);
        out.writeString(setup.source());
        out.writeString(setup.workflow());
        members(out, setup.input());
        out.writeValue(setup.key());
        out.writeValue(setup.live());
        out.writeLong(setup.timeLimit().toMillis());
        return out.toBytes();
    }

    static DebugRun.Setup setup(byte[] stored) {
        ValueReader in = new ValueReader(stored);
        if (in.readLong() != VERSION) {
            throw Refusal.conflict("This debugging run was begun by another release. Start a new one.");
        }
        return new DebugRun.Setup(
                in.readString(), in.readString(), members(in), text(in), flag(in), Duration.ofMillis(in.readLong()));
    }

    static byte[] write(DebugRun.Progress progress) {
        ValueWriter out = new ValueWriter();
        DebugRun.Checkpoint checkpoint = progress.checkpoint();
        out.writeBytes(checkpoint.state());
        each(out, checkpoint.parts().entrySet(), part -> {
            out.writeString(part.getKey());
            out.writeBytes(part.getValue());
        });
        out.writeValue(checkpoint.now());
        each(out, progress.tape(), entry -> {
            out.writeString(entry.kind().name());
            out.writeString(entry.name());
            out.writeValue(entry.value());
        });
        each(out, progress.events(), event -> {
            out.writeLong(event.seq());
            out.writeString(event.type());
            out.writeValue(event.step());
            out.writeValue(event.message());
            out.writeValue(event.detail());
            out.writeString(event.fate().name());
        });
        each(out, progress.breakpoints(), out::writeString);
        optional(out, progress.stop(), stop -> write(out, stop));
        return out.toBytes();
    }

    static DebugRun.Progress progress(byte[] stored) {
        ValueReader in = new ValueReader(stored);
        byte[] state = in.readBytes();
        Map<String, byte[]> parts = new HashMap<>();
        for (long count = in.readLong(); count > 0; count--) {
            parts.put(in.readString(), in.readBytes());
        }
        return new DebugRun.Progress(
                new DebugRun.Checkpoint(state, parts, time(in)),
                list(in, () -> new Tape.Entry(Tape.Kind.valueOf(in.readString()), in.readString(), in.readValue())),
                list(in, () -> event(in)),
                list(in, in::readString),
                flag(in) ? stop(in) : null);
    }

    private static DebugEvent event(ValueReader in) {
        return new DebugEvent(
                in.readLong(),
                in.readString(),
                text(in),
                text(in),
                in.readValue(),
                DebugEvent.Fate.valueOf(in.readString()));
    }

    private static void write(ValueWriter out, DebugStop stop) {
        out.writeString(stop.status());
        out.writeValue(stop.step());
        out.writeValue(stop.path());
        out.writeValue(stop.kind());
        out.writeString(stop.enclosure().name());
        members(out, stop.isConcealed() ? Map.of() : stop.variables());
        members(out, stop.instance());
        out.writeValue(stop.now());
        each(out, stop.waitingFor(), wait -> members(out, wait));
        optional(out, stop.error(), error -> out.writeValue(Errors.toValue(error)));
        optional(out, stop.output(), output -> members(out, output));
    }

    private static DebugStop stop(ValueReader in) {
        return new DebugStop(
                in.readString(),
                text(in),
                text(in),
                text(in),
                Step.Enclosure.valueOf(in.readString()),
                members(in),
                Values.map(members(in)),
                time(in),
                list(in, () -> members(in)),
                flag(in) ? Errors.fromValue(in.readValue()) : null,
                flag(in) ? members(in) : null);
    }

    private static void members(ValueWriter out, Map<String, @Nullable Object> members) {
        out.writeLong(members.size());
        members.forEach((name, value) -> {
            out.writeString(name);
            out.writeValue(value);
        });
    }

    private static Map<String, @Nullable Object> members(ValueReader in) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (long count = in.readLong(); count > 0; count--) {
            members.put(in.readString(), in.readValue());
        }
        return members;
    }

    private static <T> void each(ValueWriter out, Collection<T> items, Consumer<T> write) {
        out.writeLong(items.size());
        items.forEach(write);
    }

    private static <T> List<T> list(ValueReader in, Supplier<T> read) {
        List<T> items = new ArrayList<>();
        for (long count = in.readLong(); count > 0; count--) {
            items.add(read.get());
        }
        return items;
    }

    private static <T> void optional(ValueWriter out, @Nullable T item, Consumer<T> write) {
        out.writeValue(item != null);
        if (item != null) {
            write.accept(item);
        }
    }

    private static boolean flag(ValueReader in) {
        return Boolean.TRUE.equals(in.readValue());
    }

    private static @Nullable String text(ValueReader in) {
        return (String) in.readValue();
    }

    private static Instant time(ValueReader in) {
        return (Instant) Objects.requireNonNull(in.readValue());
    }
}
