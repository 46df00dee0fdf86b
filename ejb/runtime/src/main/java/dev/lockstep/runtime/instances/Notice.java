package dev.lockstep.runtime.instances;

import org.jspecify.annotations.Nullable;

/**
 * Something for an instance from someone who does not hold its lock. The instance's next turn acts on it. This is how
 * one instance reaches another without the two ever waiting for each other.
 */
public record Notice(
        Kind kind, @Nullable String actor, @Nullable String text) {

    public static final Notice MESSAGE = new Notice(Kind.MESSAGE, null, null);
    public static final Notice AWAITED = new Notice(Kind.AWAITED, null, null);

    /** Stored by name. */
    public enum Kind {
        /** One more message is in the inbox. */
        MESSAGE,
        /** Another instance has begun to wait for the end of this one. */
        AWAITED,
        /** Its start came again. */
        REPEATED,
        CANCEL,
        SUSPEND,
        TERMINATE
    }
}
