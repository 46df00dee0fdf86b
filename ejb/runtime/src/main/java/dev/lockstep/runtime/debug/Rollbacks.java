package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Durations;
import dev.lockstep.runtime.turns.Terms;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The failures of units, on the tape. */
final class Rollbacks {
    private Rollbacks() {}

    static Tape.Entry entry(Rollback rollback) {
        WorkflowError error = rollback.error();
        return error != null
                ? new Tape.Entry(Tape.Kind.FAILED, "", Errors.toValue(error))
                : new Tape.Entry(Tape.Kind.TERMINATED, Objects.requireNonNull(rollback.step), rollback.reason);
    }

    /** Null unless the unit that begins here is known to fail. */
    static @Nullable Rollback take(Tape tape) {
        Tape.Entry failed = tape.take(Tape.Kind.FAILED);
        if (failed != null) {
            return new Rollback(Errors.fromValue(failed.value()));
        }
        Tape.Entry terminated = tape.take(Tape.Kind.TERMINATED);
        return terminated == null ? null : new Rollback(terminated.name(), (String) terminated.value());
    }

    static Rollback overdue(Unit unit) {
        return new Rollback(WorkflowError.of(
                unit.timeoutError(), "It did not finish within " + Durations.format(timeout(unit)) + "."));
    }

    static Duration timeout(Unit unit) {
        return Objects.requireNonNullElse(unit.timeout(), Terms.TIMEOUT);
    }
}
