package dev.lockstep.core.interpreter;

import java.util.Locale;

/** Where an instance is in its life. The interpreter knows nothing of {@link #SUSPENDED}: its host just stops running it. */
public enum Status {
    RUNNING,
    WAITING,
    SUSPENDED,
    FAULTED,
    COMPLETED,
    CANCELLED,
    TERMINATED;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }

    public boolean isEnded() {
        return this == COMPLETED || this == CANCELLED || this == TERMINATED;
    }

    /** Whether events move the instance on, as opposed to being kept for later or refused. */
    public boolean isActive() {
        return this == RUNNING || this == WAITING;
    }
}
