package dev.lockstep.runtime.turns;

import org.jspecify.annotations.Nullable;

/**
 * A failure that is nobody's fault and will pass: a deadlock, a lost connection, a step bean that is being redeployed.
 * The turn is rolled back and run again later, without the workflow knowing. The message shows in {@code waitingFor}.
 */
public final class TryAgain extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TryAgain(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }
}
