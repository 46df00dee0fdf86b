package dev.lockstep.runtime.turns;

import dev.lockstep.runtime.instances.InstanceId;
import org.jspecify.annotations.Nullable;

/**
 * What came of an event.
 *
 * @param instance null for a message that has found no instance yet
 * @param turn the instance's latest turn, if the event had its lock
 */
public record Outcome(
        Kind kind, @Nullable InstanceId instance, @Nullable Turn turn) {

    public enum Kind {
        /** The instance was started, took the message, or obeyed. */
        APPLIED,
        /** The same has come before, and nothing changed. */
        REPEATED,
        /** Durably recorded, to take effect later. */
        STORED
    }

    /** Before the round's save: the instance that the event has locked, unless that is a new one. */
    @Nullable
    InstanceId storedInstance() {
        return turn != null && turn.instance().revision() > 0 ? instance : null;
    }

    public static Outcome of(Kind kind, Turn turn) {
        return new Outcome(kind, turn.id(), turn);
    }
}
