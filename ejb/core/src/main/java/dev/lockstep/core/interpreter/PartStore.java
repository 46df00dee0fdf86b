package dev.lockstep.core.interpreter;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.core.values.Values;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Knows which parts one instance has stored, so that each is encoded, hashed and written once. */
final class PartStore {
    private static final int VALUE = 0;
    private static final int UNDOS = 1;
    private static final int NAME_BYTES = 21;
    private static final long CACHED_BYTES = 128L << 20;

    /** Shared by all instances, which is safe because a name fixes the content. It spares each turn the decoding. */
    private static final Cache<String, Part> CACHE = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_BYTES)
            .weigher((String name, Part part) -> weigh(part))
            .softValues()
            .build();

    private Collection<Part> held = List.of();
    private IdentityHashMap<Object, Part> byValue = new IdentityHashMap<>(4);

    Part partOf(Object value) {
        return byValue.computeIfAbsent(value, large -> {
            ValueWriter body = new ValueWriter();
            body.writeValue(large);
            return wrap(VALUE, body.toBytes(), large, List.of());
        });
    }

    Part partOf(UndoLog.Chunk newest) {
        Deque<UndoLog.Chunk> unwritten = new ArrayDeque<>();
        for (UndoLog.Chunk chunk = newest; chunk != null && chunk.part == null; chunk = chunk.previous) {
            unwritten.push(chunk);
        }
        for (UndoLog.Chunk chunk : unwritten) {
            SlotWriter body = new SlotWriter(this);
            body.undos(chunk.previous, chunk.undos);
            chunk.part = wrap(UNDOS, body.toBytes(), chunk, body.parts());
        }
        return Objects.requireNonNull(newest.part);
    }

    /** Notes the parts that the stored state refers to directly. */
    void holding(Collection<Part> parts) {
        held = parts;
        byValue = new IdentityHashMap<>(parts.size());
        for (Part part : parts) {
            byValue.put(part.content, part);
            part.parts.forEach(inner -> byValue.put(inner.content, inner));
        }
    }

    Set<Object> largeValues() {
        return byValue.keySet();
    }

    SavedState saved(byte[] state, Collection<Part> parts) {
        Collection<Part> before = held;
        holding(parts);
        if (names(before).equals(names(parts))) {
            return new SavedState(state, Map.of(), Set.of());
        }
        Map<String, Part> dropped = reachable(before);
        Map<String, byte[]> added = new HashMap<>();
        reachable(parts).forEach((name, part) -> {
            if (dropped.remove(name) == null) {
                added.put(name, part.bytes);
                CACHE.put(name, part);
            }
        });
        // A value that changes at each commit would otherwise push everything else out.
        CACHE.invalidateAll(dropped.keySet());
        return new SavedState(state, added, dropped.keySet());
    }

    /** Reads the part and those that it refers to. A chain of them can be long, so this does not recurse. */
    static Part load(String name, SavedState.Parts storage) {
        Map<String, Part> loaded = new HashMap<>();
        Map<String, byte[]> read = new HashMap<>();
        Deque<String> wanted = new ArrayDeque<>(List.of(name));
        while (!wanted.isEmpty()) {
            String next = wanted.element();
            Part part = loaded.containsKey(next) ? loaded.get(next) : CACHE.getIfPresent(next);
            if (part == null) {
                part = unwrap(next, read.computeIfAbsent(next, key -> verified(key, storage)), loaded, wanted);
            }
            if (part != null) {
                loaded.put(wanted.pop(), part);
            }
        }
        return Objects.requireNonNull(loaded.get(name));
    }

    /** Null when other parts must be loaded first, which are then wanted. */
    private static @Nullable Part unwrap(String name, byte[] bytes, Map<String, Part> loaded, Deque<String> wanted) {
        ValueReader in = new ValueReader(bytes);
        long kind = in.readLong();
        boolean ready = true;
        for (long count = in.readLong(); count > 0; count--) {
            String inner = in.readString();
            if (!loaded.containsKey(inner)) {
                wanted.push(inner);
                ready = false;
            }
        }
        if (!ready) {
            return null;
        }
        Part part;
        if (kind == VALUE) {
            Object value = new ValueReader(in.readBytes()).readValue();
            part = new Part(name, bytes, Objects.requireNonNull(value), List.of());
        } else {
            SlotReader body = new SlotReader(in.readBytes(), inner -> Objects.requireNonNull(loaded.get(inner)));
            UndoLog log = body.undos();
            UndoLog.Chunk chunk = new UndoLog.Chunk(log.sealed, log.newest);
            part = new Part(name, bytes, chunk, body.parts());
            chunk.part = part;
        }
        CACHE.put(name, part);
        return part;
    }

    private static Part wrap(int kind, byte[] body, Object content, Collection<Part> parts) {
        ValueWriter out = new ValueWriter();
        out.writeLong(kind);
        out.writeLong(parts.size());
        parts.forEach(part -> out.writeString(part.name));
        out.writeBytes(body);
        byte[] bytes = out.toBytes();
        return new Part(nameOf(bytes), bytes, content, parts);
    }

    private static byte[] verified(String name, SavedState.Parts storage) {
        byte[] bytes = storage.read(name);
        if (bytes == null || !nameOf(bytes).equals(name)) {
            throw new BadValue("The stored part " + Values.quote(name) + " is missing or damaged.");
        }
        return bytes;
    }

    private static String nameOf(byte[] bytes) {
        byte[] hash = Hashing.sha256().hashBytes(bytes).asBytes();
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, NAME_BYTES));
    }

    private static Set<String> names(Collection<Part> parts) {
        return parts.isEmpty()
                ? Set.of()
                : parts.stream().map(part -> part.name).collect(Collectors.toSet());
    }

    private static Map<String, Part> reachable(Collection<Part> roots) {
        Map<String, Part> all = new HashMap<>();
        Deque<Part> unseen = new ArrayDeque<>(roots);
        while (!unseen.isEmpty()) {
            Part part = unseen.pop();
            if (all.putIfAbsent(part.name, part) == null) {
                unseen.addAll(part.parts);
            }
        }
        return all;
    }

    private static int weigh(Part part) {
        long decoded = part.content instanceof UndoLog.Chunk ? 8L * part.bytes.length : 2 * Values.size(part.content);
        return (int) Math.min(CACHED_BYTES, part.bytes.length + decoded);
    }

    /** For tests of what a node does that has not seen the parts. */
    static void forgetAll() {
        CACHE.invalidateAll();
    }
}
