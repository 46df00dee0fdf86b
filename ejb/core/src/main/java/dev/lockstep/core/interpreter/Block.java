package dev.lockstep.core.interpreter;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps that run one after the other. */
public final class Block {
    public static final Block EMPTY = new Block(List.of());

    final @Nullable Step first;

    public Block(List<Step> steps) {
        first = steps.isEmpty() ? null : steps.get(0);
        for (int i = 1; i < steps.size(); i++) {
            steps.get(i - 1).next = steps.get(i);
        }
    }

    public boolean isEmpty() {
        return first == null;
    }

    public @Nullable Step first() {
        return first;
    }
}
