package dev.lockstep.benchmarks.driver;

import java.util.Locale;

/** What one instance does, and what it must leave behind. */
public enum Workload {
    /** Ten increments in one call. */
    STRAIGHT(0),
    /** Insert a row, wait for a message, update the row: two calls. */
    TWO_STEP(1),
    /** Ten inserts, each committed on its own, in the background. */
    DURABLE_STEPS(10),
    /** The same, which Lockstep does with a bean that shares no commit. */
    DURABLE_STEPS_BEAN(10),
    /** Many timers that are due at the same moment. */
    TIMERS(0),
    /** Single timers of one second on an otherwise idle engine. */
    TIMER_LATENESS(0);

    public static final int STEPS = 10;

    final int rows;

    Workload(int rows) {
        this.rows = rows;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isDurableSteps() {
        return this == DURABLE_STEPS || this == DURABLE_STEPS_BEAN;
    }

    public boolean isTimer() {
        return this == TIMERS || this == TIMER_LATENESS;
    }
}
