package dev.lockstep.runtime.turns;

/** Another writer saved an instance first. The round is rolled back, and may simply run again. */
final class Stale extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stale() {
        super("another turn changed the instance first", null, false, false);
    }
}
