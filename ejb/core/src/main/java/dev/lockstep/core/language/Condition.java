package dev.lockstep.core.language;

import dev.lockstep.core.expressions.Bindings;

/** An expression that must yield a bool. */
public interface Condition {
    boolean holds(Bindings bindings);
}
