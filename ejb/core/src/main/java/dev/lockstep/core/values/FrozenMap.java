package dev.lockstep.core.values;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An immutable map of values, in order of insertion, that remembers its size in bytes and its depth. */
final class FrozenMap extends AbstractMap<String, @Nullable Object> {
    final long bytes;
    final int depth;
    private final Map<String, @Nullable Object> members;

    /** Takes over the map, whose members must be values already. */
    FrozenMap(Map<String, @Nullable Object> members) {
        long total = Values.SLOT;
        int deepest = 0;
        for (var member : members.entrySet()) {
            total += Values.size(member.getKey()) + Values.size(member.getValue());
            deepest = Math.max(deepest, Values.depth(member.getValue()));
        }
        this.members = Collections.unmodifiableMap(members);
        this.bytes = total;
        this.depth = deepest + 1;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return members.get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return members.containsKey(key);
    }

    @Override
    public int size() {
        return members.size();
    }

    @Override
    public Set<String> keySet() {
        return members.keySet();
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        return members.entrySet();
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super @Nullable Object> action) {
        members.forEach(action);
    }
}
