package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a {@link Round} runs.
 *
 * @param id the same for every try of one event, and stored with the history that it writes
 * @param repeatable the event is tried again if its commit goes unanswered, so it must leave proof of itself
 * @param inDoubt an earlier try failed at its commit, and so may have committed
 * @param deadline by this machine's clock
 * @param unit the unit that the round was begun for, if it runs one alone
 */
public record Terms(
        long id,
        Mode mode,
        boolean repeatable,
        boolean inDoubt,
        Instant deadline,
        @Nullable Unit unit) {

    /** A transaction's timeout where none is stated. The server's default must be no shorter. */
    public static final Duration TIMEOUT = Duration.ofSeconds(60);

    public enum Mode {
        /** Turns cover as many steps as the language allows. */
        FREE,
        /** A free turn failed: turns stop before anything that could fail again, and their instances go carefully. */
        CAREFUL,
        /** An event's turn failed: the event is only stored, and its instance left runnable, to go carefully. */
        SALVAGE,
        /** Nothing is locked and no step runs. For a transaction that is not the engine's own. */
        RECORD
    }

    public static Terms of(Mode mode) {
        return new Terms(
                ThreadLocalRandom.current().nextLong(),
                mode,
                false,
                false,
                Instant.now().plus(TIMEOUT),
                null);
    }

    public static Terms free() {
        return of(Mode.FREE);
    }

    static Terms forCaller() {
        return free().again(Mode.FREE, false);
    }

    public static Terms alone(Unit unit, Instant deadline) {
        return new Terms(ThreadLocalRandom.current().nextLong(), Mode.FREE, false, false, deadline, unit);
    }

    Terms again(Mode next, boolean doubt) {
        return new Terms(id, next, true, inDoubt || doubt, Instant.now().plus(TIMEOUT), null);
    }

    /** Whether the round runs a caller's event, and simply runs again if it loses a race. */
    boolean isCallers() {
        return repeatable && !inDoubt && mode == Mode.FREE;
    }

    boolean isOverdue() {
        return !Instant.now().isBefore(deadline);
    }

    Unit.@Nullable Isolation isolation() {
        return unit == null ? null : unit.isolation();
    }

    /** Whether every statement of the round sees the database as it was at the first. */
    public boolean hasSnapshot() {
        return isolation() != null && isolation() != Unit.Isolation.READ_COMMITTED;
    }
}
