package dev.lockstep.benchmarks.driver;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What one instance does, and what it must leave behind. */
public enum Workload {
    /** Ten increments in one call. */
    STRAIGHT(0),
    /** The same, which Lockstep does with a bean that shares no commit. */
    STRAIGHT_BEAN(0),
    /** Insert a row, wait for a message, update the row: two calls. */
    TWO_STEP(1),
    /** The same, with a bean that shares no commit. */
    TWO_STEP_BEAN(1),
    /** Ten inserts, each committed on its own, in the background. */
    DURABLE_STEPS(10),
    /** The same, with a bean that shares no commit. */
    DURABLE_STEPS_BEAN(10),
    /** Many timers that are due at the same moment. */
    TIMERS(0),
    /** Single timers of one second on an otherwise idle engine. */
    TIMER_LATENESS(0),
    /** One row, inserted by an endpoint that has no engine behind it. */
    BARE_INSERT(1);

    /** Those that every engine runs. */
    public static final Set<Workload> COMPARED = Collections.unmodifiableSet(EnumSet.range(STRAIGHT, TIMER_LATENESS));

    public static final int STEPS = 10;

    final int rows;

    Workload(int rows) {
        this.rows = rows;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The calls that take an instance to its end, or 0 if it ends in the background. */
    public int calls() {
        return switch (plain()) {
            case STRAIGHT, BARE_INSERT -> 1;
            case TWO_STEP -> 2;
            default -> 0;
        };
    }

    /** What it is to the driver and to the peers, who know nothing of shared commits. */
    public Workload plain() {
        return switch (this) {
            case STRAIGHT_BEAN -> STRAIGHT;
            case TWO_STEP_BEAN -> TWO_STEP;
            case DURABLE_STEPS_BEAN -> DURABLE_STEPS;
            default -> this;
        };
    }

    public boolean isDurableSteps() {
        return plain() == DURABLE_STEPS;
    }

    public boolean isTimer() {
        return this == TIMERS || this == TIMER_LATENESS;
    }
}
