package dev.lockstep.core.values;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An immutable list of values that remembers its size in bytes and its depth. */
final class FrozenList extends AbstractList<@Nullable Object> implements RandomAccess {
    final long bytes;
    final int depth;
    private final @Nullable Object[] items;
    private final int length;

    /** How much of {@code items} any list uses, when the array has room to spare. */
    private final @Nullable AtomicInteger used;

    private FrozenList(@Nullable Object[] items, int length, @Nullable AtomicInteger used, long bytes, int depth) {
        this.items = items;
        this.length = length;
        this.used = used;
        this.bytes = bytes;
        this.depth = depth;
    }

    /** Takes over the array, whose items must be values already. */
    static FrozenList owning(@Nullable Object[] items) {
        long bytes = Values.SLOT;
        int deepest = 0;
        for (Object item : items) {
            bytes += Values.size(item);
            deepest = Math.max(deepest, Values.depth(item));
        }
        return new FrozenList(items, items.length, null, bytes, deepest + 1);
    }

    /**
     * Workflows collect results with {@code list + [item]}, which would take quadratic time if it always copied. So
     * the first list to grow from this one writes into the spare end of the same array, which this one never reads.
     */
    FrozenList followedBy(FrozenList tail) {
        int total = length + tail.length;
        @Nullable Object[] target = items;
        AtomicInteger claim = used;
        if (claim == null || total > items.length || !claim.compareAndSet(length, total)) {
            target = new Object[total + total / 2];
            System.arraycopy(items, 0, target, 0, length);
            claim = new AtomicInteger(total);
        }
        System.arraycopy(tail.items, 0, target, length, tail.length);
        return new FrozenList(target, total, claim, bytes + tail.bytes - Values.SLOT, Math.max(depth, tail.depth));
    }

    /** Whether {@link #followedBy} would have to copy this list. */
    boolean lacksRoomFor(int more) {
        return used == null || used.get() != length || length + more > items.length;
    }

    @Override
    public @Nullable Object get(int index) {
        return items[Objects.checkIndex(index, length)];
    }

    @Override
    public int size() {
        return length;
    }

    @Override
    public @Nullable Object[] toArray() {
        return Arrays.copyOf(items, length);
    }
}
