package dev.lockstep.runtime.debug;

import org.jspecify.annotations.Nullable;

/** How far a call takes a run, unless that waits, faults, ends or meets a breakpoint first. */
enum Goal {
    /** To where it stands. */
    STAY,
    /** To the next step. */
    STEP,
    /** To the next step that is not within the present one. */
    OVER,
    /** To a breakpoint. */
    CONTINUE;

    /** Both are paths: of the step where the call began, and of the one that is next. */
    boolean isReached(@Nullable String from, String next) {
        return switch (this) {
            case STAY, STEP -> true;
            case OVER -> from == null || !next.startsWith(from + ".");
            case CONTINUE -> false;
        };
    }
}
