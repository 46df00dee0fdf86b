package dev.lockstep.core.interpreter;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The undos that a frame keeps. All but the newest lie in sealed chunks, which are stored once. */
final class UndoLog {
    private static final int CHUNK = 128;

    @Nullable
    Chunk sealed;

    final List<Undo> newest = new ArrayList<>();

    /** False once branches have handed in their undos out of order. */
    boolean sorted = true;

    static final class Chunk {
        final @Nullable Chunk previous;
        final List<Undo> undos;

        /** Null until it is first saved. */
        @Nullable
        Part part;

        Chunk(@Nullable Chunk previous, List<Undo> undos) {
            this.previous = previous;
            this.undos = List.copyOf(undos);
        }
    }

    boolean isEmpty() {
        return sealed == null && newest.isEmpty();
    }

    void add(Undo undo) {
        sorted &= newest.isEmpty() ? sealed == null || isAfter(undo, sealed.undos) : isAfter(undo, newest);
        // Half stays open, so that adding and taking by turns does not seal and unseal a chunk each time.
        if (newest.size() == CHUNK + CHUNK / 2) {
            List<Undo> older = newest.subList(0, CHUNK);
            sealed = new Chunk(sealed, older);
            older.clear();
        }
        newest.add(undo);
    }

    @Nullable
    Undo takeNewest() {
        if (!sorted) {
            List<Undo> all = all();
            all.sort(Comparator.comparingLong(Undo::order));
            replaceWith(all);
        }
        if (newest.isEmpty() && sealed != null) {
            newest.addAll(sealed.undos);
            sealed = sealed.previous;
        }
        return newest.isEmpty() ? null : newest.remove(newest.size() - 1);
    }

    List<Undo> all() {
        Deque<Chunk> chunks = new ArrayDeque<>();
        for (Chunk chunk = sealed; chunk != null; chunk = chunk.previous) {
            chunks.push(chunk);
        }
        List<Undo> all = new ArrayList<>();
        chunks.forEach(chunk -> all.addAll(chunk.undos));
        all.addAll(newest);
        return all;
    }

    void replaceWith(List<Undo> undos) {
        sealed = null;
        newest.clear();
        sorted = true;
        undos.forEach(this::add);
    }

    private static boolean isAfter(Undo undo, List<Undo> others) {
        return undo.order() > others.get(others.size() - 1).order();
    }
}
