package dev.lockstep.runtime.turns;

import dev.lockstep.runtime.definitions.Deployed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A caller's event in the form in which it may share a round with other callers'. */
public record Combinable<E>(Deployed workflow, Kind<E> kind, E event) {

    /** Applies many events of one kind, with statements that serve them all. */
    public interface Kind<E> {

        /**
         * Must not wait for an instance's lock, nor give one instance to two events. Each outcome has a turn, and writes
         * history or changes nothing, since that is all that tells whether an unanswered commit went through.
         *
         * @return each event's outcome; null for one that has changed nothing, and must be taken alone
         */
        List<@Nullable Outcome> applyAll(Round round, List<E> events);
    }
}
