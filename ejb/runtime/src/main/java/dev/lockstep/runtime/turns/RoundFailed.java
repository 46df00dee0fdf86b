package dev.lockstep.runtime.turns;

import com.google.common.base.Throwables;
import jakarta.transaction.RollbackException;

/** A round did not commit; or, if it is {@link #inDoubt}, is not known to have. */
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

    /** Whether the round may have committed all the same. */
    public boolean inDoubt() {
        return atCommit && Throwables.getCausalChain(reason).stream().noneMatch(RollbackException.class::isInstance);
    }

    public boolean atCommit() {
        return atCommit;
    }
}
