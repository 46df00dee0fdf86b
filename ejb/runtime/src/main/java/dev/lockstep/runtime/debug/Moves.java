package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Scope;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Target;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Does to an execution what the author asked for at a stop. */
record Moves(Execution execution, DebugHost host, String author) {
    /** Throws {@link BadValue} for a move that does not fit the stop. */
    void make(Tape.Entry move, Scope scope) {
        switch (move.kind()) {
            case SET -> set(scope, move.name(), move.value());
            case SET_TO_EXPRESSION ->
                set(
                        scope,
                        move.name(),
                        DebugStop.of(execution, scope, host.now()).evaluate(Values.text(move.value())));
            case CLOCK -> catchUp((Instant) Objects.requireNonNull(move.value()));
            case SKIP_DELAY -> skipDelay();
            case ANSWER, FAILURE, DOUBT -> {
                requireWaiting();
                host.offer(Answers.message(Answers.find(execution.waits(), move.name()), move, author, host.now()));
            }
            case RETRY -> execution.retry(Map.of(), Boolean.TRUE.equals(move.value()), host);
            case CANCEL -> {
                if (execution.status() == Status.RUNNING) {
                    throw new BadValue("A run can be cancelled while it waits or is faulted. Continue until then.");
                }
                execution.cancel(null, host);
            }
            default -> throw new IllegalArgumentException(move.kind() + " is no move.");
        }
    }

    private static void set(Scope scope, String name, @Nullable Object value) {
        List<String> parts = List.of(name.split("\\.", Limits.NESTING));
        if (parts.contains("") || name.contains("[")) {
            throw new BadValue(
                    Values.quote(name) + " cannot be set. Name a variable or a member, as in 'order.total'.");
        }
        Target target = new Target(parts.get(0), parts.subList(1, parts.size()));
        scope.assign(Collections.singletonMap(
                target.variable(), target.applyTo(scope.variables().get(target.variable()), value)));
    }

    /** A call is made only once every branch waits, and must not time out while the author looks at the others. */
    private void catchUp(Instant realTime) {
        if (execution.waits().stream().noneMatch(wait -> wait instanceof Wait.Http || wait instanceof Wait.Call)) {
            host.moveClockTo(realTime);
        }
    }

    private void skipDelay() {
        requireWaiting();
        Instant due = execution.dueAt();
        if (due == null) {
            throw new BadValue("The run waits for no time. Answer what it waits for.");
        }
        host.moveClockTo(due);
    }

    private void requireWaiting() {
        if (execution.status() != Status.WAITING) {
            throw new BadValue("The run is not waiting. "
                    + (execution.status() == Status.FAULTED ? "Retry it first." : "Step or continue until it waits."));
        }
    }
}
