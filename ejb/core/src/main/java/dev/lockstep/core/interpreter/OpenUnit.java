package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A {@link Unit} while it runs. */
final class OpenUnit {
    final Frame frame;
    final Unit unit;

    /** Whether a resource has been touched. */
    boolean acted;

    int keys;

    /** An exit or cancel within it, which takes effect when it has completed. */
    Unwinding.@Nullable Ending ending;

    OpenUnit(Frame frame, Unit unit) {
        this.frame = frame;
        this.unit = unit;
    }

    boolean isAt(Frame other) {
        return frame.equals(other);
    }

    Rollback overdue() {
        Duration timeout = unit.timeout();
        String limit = timeout == null ? "the time that a turn may take" : Durations.format(timeout);
        return new Rollback(
                new WorkflowError(unit.timeoutError(), "It took longer than " + limit + ".", null, unit.step()));
    }
}
