package dev.lockstep.core.interpreter;

import java.util.Collection;
import java.util.List;

/** An instance cannot be moved to that version, and is as it was. */
public final class CannotMigrate extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<String> reasons;

    CannotMigrate(Collection<String> reasons) {
        super(String.join(" ", reasons));
        this.reasons = List.copyOf(reasons);
    }

    public List<String> reasons() {
        return reasons;
    }
}
