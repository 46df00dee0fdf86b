package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;

/** Raises an error at the step that is advancing. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient WorkflowError error;

    /** Whether a {@code try} within a transaction may catch it. */
    final boolean mild;

    private Failure(WorkflowError error, boolean mild) {
        super(error.type(), null, false, false);
        this.error = error;
        this.mild = mild;
    }

    /** An error that the author raised. */
    public static Failure thrown(WorkflowError error) {
        return new Failure(error, true);
    }

    public static Failure of(String type, String message) {
        return of(WorkflowError.of(type, message));
    }

    static Failure of(WorkflowError error) {
        return new Failure(
                error, error.type().equals("expression") || error.type().equals("data.notFound"));
    }

    static Failure of(BadValue bad) {
        return of(bad instanceof TooLarge ? "limit" : "expression", String.valueOf(bad.getMessage()));
    }
}
