package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link SlotWriter} wrote. */
final class SlotReader {
    private final ValueReader in;
    private final Function<String, Part> storage;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Part> parts = new LinkedHashMap<>();
    private int depth;

    SlotReader(byte[] bytes, Function<String, Part> storage) {
        in = new ValueReader(bytes);
        this.storage = storage;
    }

    static BadValue damaged() {
        return new BadValue("The instance's stored state is damaged.");
    }

    long number() {
        return in.readLong();
    }

    int integer() {
        long number = number();
        if (number != (int) number) {
            throw damaged();
        }
        return (int) number;
    }

    boolean flag() {
        return number() != 0;
    }

    <T> T oneOf(List<T> choices) {
        return at(choices, number());
    }

    String name() {
        long known = number();
        if (known != 0) {
            return at(names, known - 1);
        }
        String name = in.readString();
        names.add(name);
        return name;
    }

    @Nullable
    Object value() {
        return switch (integer()) {
            case StateFormat.INLINE -> in.readValue();
            case StateFormat.PART -> part().content;
            case StateFormat.MEMBERS -> Values.mapOfValues(members());
            default -> throw damaged();
        };
    }

    Map<String, @Nullable Object> members() {
        if (++depth > Limits.ENVELOPE_NESTING) {
            throw damaged();
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (long count = number(); count > 0; count--) {
            members.put(name(), value());
        }
        depth--;
        return members;
    }

    UndoLog undos() {
        UndoLog log = new UndoLog();
        if (flag()) {
            log.sealed = cast(UndoLog.Chunk.class, part().content);
        }
        for (long count = number(); count > 0; count--) {
            log.newest.add(new Undo(number(), integer(), name(), flag(), members()));
        }
        return log;
    }

    void expectEnd() {
        if (!in.atEnd()) {
            throw damaged();
        }
    }

    Collection<Part> parts() {
        return parts.values();
    }

    static <T> T cast(Class<T> type, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            throw damaged();
        }
        return type.cast(value);
    }

    static <T> @Nullable T castOrNull(Class<T> type, @Nullable Object value) {
        return value == null ? null : cast(type, value);
    }

    static <T> T at(List<T> list, long index) {
        if (index < 0 || index >= list.size()) {
            throw damaged();
        }
        return list.get((int) index);
    }

    private Part part() {
        return parts.computeIfAbsent(name(), storage);
    }
}
