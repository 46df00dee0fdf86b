package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;

/** Something that a step, a branch of a pick or a transition waits for. */
interface Awaited {

    /** Evaluates what it needs, and only then opens the frame's waits. */
    void open(Frame frame, Run run);

    /** Whether there is no need to wait at all. */
    default boolean isOver(Frame frame, Run run) {
        return false;
    }

    /** Fits the open waits of a migrated frame. They stay as they are, unless that would be wrong. */
    default void adopt(Awaited old, Frame frame, Run run) {}
}
