package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an instance within its limit of size. Growth is only added up, and the state is measured when the sum reaches
 * the limit, so a step pays for what it makes and not for what the instance holds.
 */
final class Weight {
    static final long LIMIT = 64L << 20;
    static final int FRAMES = 250_000;

    private static final int ENTRY = 16;

    private final State state;

    /** Large values are shared, in memory and in storage, so each counts once. */
    private final Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>(4));

    long estimate;

    Weight(State state) {
        this.state = state;
    }

    /** Counts what cannot be refused any more. The next step that grows the state answers for it. */
    void add(@Nullable Object value) {
        estimate += sizeOf(value);
    }

    void add(Undo undo) {
        estimate += ENTRY;
        for (Object value : undo.variables().values()) {
            add(value);
        }
    }

    /** Counts a value that is about to take the place of another, or refuses it. */
    void admit(@Nullable Object value, @Nullable Object replaced) {
        long size = Values.size(value);
        if (size <= Values.size(replaced) && !Part.isLarge(replaced)) {
            return;
        }
        add(value);
        if (estimate > LIMIT) {
            weigh(value, replaced);
        }
    }

    /** Refuses to go on when the state is past the limit already. */
    void check() {
        if (estimate > LIMIT) {
            weigh(null, null);
        }
    }

    private void weigh(@Nullable Object value, @Nullable Object replaced) {
        measure();
        add(value);
        if (estimate - Values.size(replaced) > LIMIT) {
            throw new TooLarge("The instance would hold more than the limit of " + (LIMIT >> 20)
                    + " MB. Keep large data in a table, or split the work among child workflows.");
        }
        // Some slack, lest a state just under the limit be measured at every step.
        estimate = Math.min(estimate, LIMIT - LIMIT / 16);
    }

    void known(Object large) {
        counted.add(large);
    }

    private void measure() {
        counted.clear();
        estimate = 0;
        for (Frame frame : state.root.tree()) {
            add(frame.data);
            if (frame.variables != null) {
                for (Object value : frame.variables.values()) {
                    add(value);
                }
            }
            if (frame.undos != null) {
                for (Undo undo : frame.undos.all()) {
                    add(undo);
                }
            }
            for (Wait wait : frame.waits) {
                for (Object value : WaitFormat.fields(wait)) {
                    add(value);
                }
            }
        }
    }

    private long sizeOf(@Nullable Object value) {
        return value != null && Part.isLarge(value) && !counted.add(value) ? 0 : Values.size(value);
    }
}
