package dev.lockstep.testkit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes changes to the world's collections atomic. Outside a transaction, each change commits by itself. */
final class Journal {
    private final Deque<Runnable> undos = new ArrayDeque<>();
    private final List<Runnable> sequels = new ArrayList<>();
    private boolean open;

    /** Whatever the work throws rolls it back. */
    void transact(Runnable work) {
        if (open) {
            throw new AssertionError("A stub that runs in a transaction cannot drive the engine.");
        }
        open = true;
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            undos.forEach(Runnable::run);
            sequels.clear();
            throw e;
        } finally {
            open = false;
            undos.clear();
        }
        List<Runnable> due = List.copyOf(sequels);
        sequels.clear();
        due.forEach(Runnable::run);
    }

    void afterCommit(Runnable sequel) {
        if (open) {
            sequels.add(sequel);
        } else {
            sequel.run();
        }
    }

    <T> void append(List<T> list, T item) {
        list.add(item);
        onRollback(() -> list.remove(list.size() - 1));
    }

    /** The map must be sorted or have no order, since a rollback does not restore an order of insertion. */
    <K, V> void put(Map<K, V> map, K key, V value) {
        restoreOnRollback(map, key, map.put(key, value));
    }

    <K, V> @Nullable V remove(Map<K, V> map, K key) {
        V old = map.remove(key);
        restoreOnRollback(map, key, old);
        return old;
    }

    void onRollback(Runnable undo) {
        if (open) {
            undos.push(undo);
        }
    }

    private <K, V> void restoreOnRollback(Map<K, V> map, K key, @Nullable V old) {
        onRollback(() -> map.compute(key, (same, present) -> old));
    }
}
