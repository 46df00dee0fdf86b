package dev.lockstep.core.schedules;

/** What becomes of an instant that falls due while the instance of an earlier one has not ended. */
public enum Overlap {
    /** It starts when that one has ended. */
    QUEUE,
    /** It is recorded as skipped. */
    SKIP,
    /** It starts at once. */
    ALLOW
}
