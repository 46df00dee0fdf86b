package dev.lockstep.runtime.turns;

/** A round did not commit; or, if it failed {@link #atCommit}, is not known to have. */
public final class RoundFailed extends Exception {
    private static final long serialVersionUID = 1L;

    private final Throwable reason;
    private final boolean atCommit;

    RoundFailed(Throwable reason, boolean atCommit) {
        super(reason.toString(), reason, false, false);
        this.reason = reason;
        this.atCommit = atCommit;
    }

    public Throwable reason() {
        return reason;
    }

    public boolean atCommit() {
        return atCommit;
    }
}
