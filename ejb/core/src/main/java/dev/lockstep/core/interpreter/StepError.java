package dev.lockstep.core.interpreter;

/** A host's word that an effect failed. */
public final class StepError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient WorkflowError error;
    private final boolean harmless;

    private StepError(WorkflowError error, boolean harmless) {
        super(error.type() + ": " + error.message(), null, false, false);
        this.error = error;
        this.harmless = harmless;
    }

    /** The effect did nothing, and the turn can still commit. */
    public static StepError harmless(WorkflowError error) {
        return new StepError(error, true);
    }

    /** The effect may be half done, so the turn must be rolled back. */
    public static StepError dooming(WorkflowError error) {
        return new StepError(error, false);
    }

    public WorkflowError error() {
        return error;
    }

    public boolean isHarmless() {
        return harmless;
    }
}
