package dev.lockstep.core.interpreter;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Work that is atomic by itself and touches a resource: an outermost {@code transaction} or {@code noPersist}, or
 * outside those a step with an {@link Effect}.
 *
 * @param timeout as the author stated it, if at all
 * @param timeoutError the type of the error that running out of time raises
 * @param isolation as the author stated it, if at all
 */
public record Unit(
        String step,
        @Nullable Duration timeout,
        String timeoutError,
        @Nullable Isolation isolation) {

    /** A timeout and an isolation level are set as a transaction begins, so such a unit shares its turn with none. */
    public boolean needsOwnTurn() {
        return timeout != null || isolation != null;
    }

    public enum Isolation {
        READ_COMMITTED,
        REPEATABLE_READ,
        SERIALIZABLE
    }
}
