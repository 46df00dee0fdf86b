package dev.lockstep.core.expressions;

import org.jspecify.annotations.Nullable;

/** A compiled part of an expression. */
interface Node {

    @Nullable
    Object evaluate(Evaluation in);

    /** A literal, or a small part made only of literals. */
    record Constant(@Nullable Object value) implements Node {
        @Override
        public @Nullable Object evaluate(Evaluation in) {
            return value;
        }
    }
}
