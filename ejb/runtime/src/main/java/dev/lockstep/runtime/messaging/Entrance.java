package dev.lockstep.runtime.messaging;

import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import org.jspecify.annotations.Nullable;

/** What the messages of one queue mean. */
interface Entrance {
    /** Null for a message that is to be dropped. A lasting {@link Refusal} must have written nothing. */
    @Nullable
    Outcome take(Round round, Incoming incoming);

    /** Whether the message may be taken in one round with others. */
    default boolean mayShare(Incoming incoming) {
        return false;
    }

    /** Whether a failure belongs to the message, which is then tried again, and not to an instance. */
    default boolean isTransacted() {
        return false;
    }
}
