package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import java.time.Instant;
import java.util.Arrays;

/** Works out small constant parts, such as {@code duration('3d')}, once at compile time. */
final class Folding {
    /** Larger results would sit in the cached definition for good. */
    private static final int BUDGET = 1000;

    static final Bindings NOTHING = new Bindings() {
        @Override
        public Object variable(String name) {
            throw new BadValue("A variable is not a constant.");
        }

        @Override
        public Instant now() {
            throw new BadValue("The time is not a constant.");
        }
    };

    private Folding() {}

    /** An error is left for run time, when the workflow can catch it, or may never get that far. */
    static Node fold(Node[] parts, Node whole) {
        try {
            return foldOrFail(parts, whole);
        } catch (BadValue e) {
            return whole;
        }
    }

    static Node foldOrFail(Node[] parts, Node whole) {
        boolean constant = Arrays.stream(parts).allMatch(Node.Constant.class::isInstance);
        return constant ? new Node.Constant(whole.evaluate(new Evaluation(NOTHING, 0, BUDGET))) : whole;
    }
}
