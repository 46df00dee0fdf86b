package dev.lockstep.benchmarks.runner;

import java.util.Locale;

/** Lockstep by one of its two ways in, or a peer. */
public enum Engine {
    JAVA,
    REST,
    FLOWABLE,
    OPERATON,
    DBOS;

    public boolean isPeer() {
        return this != JAVA && this != REST;
    }

    public String label() {
        return (isPeer() ? "" : "lockstep ") + name().toLowerCase(Locale.ROOT);
    }
}
