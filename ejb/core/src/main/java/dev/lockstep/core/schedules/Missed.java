package dev.lockstep.core.schedules;

/** What becomes of the instants that passed while no node was running. */
public enum Missed {
    /** The latest runs. */
    ONCE,
    /** None runs. */
    SKIP,
    /** Each runs, oldest first. */
    ALL
}
