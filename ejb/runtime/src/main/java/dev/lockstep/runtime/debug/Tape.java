package dev.lockstep.runtime.debug;

import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has happened since a run's last commit, in order. A pass reads it to its end, and then adds to it. */
final class Tape {
    private static final long LIMIT = 32 << 20;
    private static final int ENTRY_OVERHEAD = 100;

    /** The names are stored. */
    enum Kind {
        /** A place where the run could stop: a step's path or a status, and the number of the last event before. */
        POINT,
        /** What an effect yielded. */
        RESULT,
        /** The unit that begins here was rolled back with this error. It is not run again. */
        FAILED,
        /** The same for a {@code terminate}: its step and reason. */
        TERMINATED,
        // The author's moves, which follow a point.
        SET,
        SET_TO_EXPRESSION,
        CLOCK,
        SKIP_DELAY,
        ANSWER,
        FAILURE,
        /** A failure after which the work may yet have been done. */
        DOUBT,
        RETRY,
        CANCEL
    }

    record Entry(Kind kind, String name, @Nullable Object value) {}

    private static final Set<Kind> MOVES = EnumSet.range(Kind.SET, Kind.CANCEL);
    private static final Set<Kind> STAYING = EnumSet.range(Kind.SET, Kind.CLOCK);

    private final List<Entry> entries = new ArrayList<>();
    private long size;
    private int position;

    Tape(List<Entry> stored) {
        stored.forEach(this::append);
    }

    List<Entry> entries() {
        return List.copyOf(entries);
    }

    int position() {
        return position;
    }

    void rewind() {
        position = 0;
    }

    /** Whether what happens now happens for the first time. */
    boolean isSpent() {
        return position == entries.size();
    }

    /** Adds an entry that has yet to be read. */
    void append(Entry entry) {
        size += sizeOf(entry);
        entries.add(entry);
    }

    /** The next entry, left unread, if it is of this kind. */
    @Nullable
    Entry peek(Kind kind) {
        return !isSpent() && entries.get(position).kind() == kind ? entries.get(position) : null;
    }

    @Nullable
    Entry take(Kind kind) {
        return peek(kind) == null ? null : entries.get(position++);
    }

    @Nullable
    Entry takeMove() {
        return !isSpent() && MOVES.contains(entries.get(position).kind()) ? entries.get(position++) : null;
    }

    /** Records what happens for the first time, or else reads what happened here before, which must be the same thing. */
    Entry pass(Entry happening) {
        if (isSpent()) {
            append(happening);
            if (size > LIMIT) {
                throw Halt.stuck("What the run has done since its last commit is over the limit of " + (LIMIT >> 20)
                        + " MB. Debug it with less data or fewer rounds.");
            }
        }
        Entry recorded = take(happening.kind());
        if (recorded == null || !recorded.name().equals(happening.name())) {
            position -= recorded == null ? 0 : 1;
            throw new Halt(Halt.Why.STRAYED);
        }
        return recorded;
    }

    /** Puts an entry in the place of the one just read. */
    void amend(Entry entry) {
        size += sizeOf(entry) - sizeOf(entries.set(position - 1, entry));
    }

    void cutTo(int length) {
        List<Entry> rest = entries.subList(length, entries.size());
        size -= rest.stream().mapToLong(Tape::sizeOf).sum();
        rest.clear();
        position = length;
    }

    /** Drops all that follows the last point that was read, but for the assignments that were made there. */
    void cutToLastPoint() {
        int end = position;
        while (end > 0 && entries.get(end - 1).kind() != Kind.POINT) {
            end--;
        }
        while (end < position && STAYING.contains(entries.get(end).kind())) {
            end++;
        }
        cutTo(end);
    }

    /** Leaves the entry that was just read unread. */
    void stepBack() {
        position--;
    }

    private static long sizeOf(Entry entry) {
        return ENTRY_OVERHEAD + Values.size(entry.value());
    }
}
