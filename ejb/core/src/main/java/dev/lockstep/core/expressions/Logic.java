package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;

/** CEL's logic, in which an error counts only when the answer depends on it: {@code error || true} is true. */
final class Logic {
    /** An exception takes far longer to make than any operation. */
    private static final int ERROR_COST = 200;

    private Logic() {}

    /** {@code ||} when true decides it, {@code &&} when false does. */
    static Node junction(boolean decisive, Node left, Node right) {
        String role = decisive ? "Each side of '||'" : "Each side of '&&'";
        return in -> {
            BadValue failure;
            try {
                if (holds(in, left, role) == decisive) {
                    return decisive;
                }
                failure = null;
            } catch (BadValue e) {
                failure = setAside(in, e);
            }
            if (failure == null) {
                return holds(in, right, role);
            }
            try {
                if (holds(in, right, role) == decisive) {
                    return decisive;
                }
            } catch (BadValue e) {
                failure.addSuppressed(setAside(in, e));
            }
            throw failure;
        };
    }

    static Node choice(Node condition, Node then, Node otherwise) {
        return in -> (holds(in, condition, "What stands before '?'") ? then : otherwise).evaluate(in);
    }

    static Node not(Node operand) {
        return in -> !holds(in, operand, "What follows '!'");
    }

    static boolean holds(Evaluation in, Node condition, String role) {
        in.spend(1);
        Object value = condition.evaluate(in);
        if (value instanceof Boolean holds) {
            return holds;
        }
        throw new BadValue(role + " must be a bool, but this is " + Values.describe(value) + ".");
    }

    /** Keeps an error for later. A limit is never set aside. */
    static BadValue setAside(Evaluation in, BadValue error) {
        if (error instanceof TooLarge) {
            throw error;
        }
        in.spend(ERROR_COST);
        return error;
    }
}
