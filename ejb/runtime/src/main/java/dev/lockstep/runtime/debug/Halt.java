package dev.lockstep.runtime.debug;

import org.jspecify.annotations.Nullable;

/** Ends a {@link Pass}, and rolls back whatever transaction is open. */
final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    enum Why {
        /** It has reached a stop. */
        ARRIVED,
        /** A unit has failed, and the tape now says so. Only a new pass can be rid of what the unit did. */
        AGAIN,
        /** What happens is not what the tape has. */
        STRAYED,
        /** It cannot go on now, for the reason in the message. */
        STUCK
    }

    final Why why;

    Halt(Why why) {
        this(why, null);
    }

    private Halt(Why why, @Nullable String message) {
        super(message, null, false, false);
        this.why = why;
    }

    static Halt stuck(String message) {
        return new Halt(Why.STUCK, message);
    }
}
