package dev.lockstep.benchmarks.runner;

import java.util.Locale;

/** Lockstep by one of its two ways in, a hand-written baseline in the same server, or a peer. */
public enum Engine {
    JAVA,
    REST,
    BARE,
    MDB,
    FLOWABLE,
    OPERATON,
    DBOS;

    public boolean isPeer() {
        return this == FLOWABLE || this == OPERATON || this == DBOS;
    }

    public String label() {
        return switch (this) {
            case BARE -> "bare endpoint";
            case MDB -> "hand-written MDB";
            default -> (isPeer() ? "" : "lockstep ") + name().toLowerCase(Locale.ROOT);
        };
    }
}
