package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.core.values.Values;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the pieces of a state: names once each, and large values as parts. */
final class SlotWriter {
    private static final int MOST_MEMBERS = 64;

    private final ValueWriter out = new ValueWriter();
    private final PartStore store;
    private final Map<String, Integer> names = new HashMap<>();
    private final Set<Part> parts = new LinkedHashSet<>();

    SlotWriter(PartStore store) {
        this.store = store;
    }

    void number(long number) {
        out.writeLong(number);
    }

    void flag(boolean flag) {
        number(flag ? 1 : 0);
    }

    void name(String name) {
        Integer known = names.putIfAbsent(name, names.size());
        number(known == null ? 0 : known + 1);
        if (known == null) {
            out.writeString(name);
        }
    }

    void value(@Nullable Object value) {
        if (value == null || !Part.isLarge(value)) {
            number(StateFormat.INLINE);
            out.writeValue(value);
        } else if (value instanceof Map<?, ?> map && wrapsLargeValue(map)) {
            // Assigning order.total must not write order.items again.
            number(StateFormat.MEMBERS);
            members(Values.asMap(value, "It"));
        } else {
            number(StateFormat.PART);
            part(store.partOf(value));
        }
    }

    void members(Map<String, ? extends @Nullable Object> members) {
        number(members.size());
        members.forEach((name, value) -> {
            name(name);
            value(value);
        });
    }

    void undos(UndoLog.@Nullable Chunk sealed, List<Undo> undos) {
        flag(sealed != null);
        if (sealed != null) {
            part(store.partOf(sealed));
        }
        number(undos.size());
        for (Undo undo : undos) {
            number(undo.order());
            number(undo.version());
            name(undo.path());
            flag(undo.completed());
            members(undo.variables());
        }
    }

    byte[] toBytes() {
        return out.toBytes();
    }

    Set<Part> parts() {
        return parts;
    }

    private void part(Part part) {
        parts.add(part);
        name(part.name);
    }

    private static boolean wrapsLargeValue(Map<?, ?> map) {
        return map.size() <= MOST_MEMBERS && map.values().stream().anyMatch(Part::isLarge);
    }
}
