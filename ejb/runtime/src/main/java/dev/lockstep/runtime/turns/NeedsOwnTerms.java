package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Unit;
import java.time.Instant;
import java.util.Objects;

/** A unit states a timeout or an isolation level, and the open round was not begun with those. */
public final class NeedsOwnTerms extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Unit unit;

    NeedsOwnTerms(Unit unit) {
        super(null, null, false, false);
        this.unit = unit;
    }

    /** For a round that begins now. */
    public Terms terms() {
        return Terms.alone(unit, Instant.now().plus(Objects.requireNonNullElse(unit.timeout(), Terms.TIMEOUT)));
    }
}
