package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/** The turn must be rolled back, and the execution that threw this thrown away. */
public final class Rollback extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable WorkflowError error;

    /** Those of the {@code terminate}, when there is no error. */
    public final @Nullable String step;

    public final @Nullable String reason;

    public Rollback(WorkflowError error) {
        super(error.type() + ": " + error.message(), null, false, false);
        this.error = error;
        step = null;
        reason = null;
    }

    /** For a {@code terminate} inside a transaction. */
    public Rollback(String step, @Nullable String reason) {
        super("terminated", null, false, false);
        error = null;
        this.step = step;
        this.reason = reason;
    }

    /** Null when the instance is to be terminated. */
    public @Nullable WorkflowError error() {
        return error;
    }
}
