package dev.lockstep.runtime.debug;

import dev.lockstep.core.expressions.BadExpression;
import dev.lockstep.core.expressions.Expression;
import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Scope;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Environment;
import dev.lockstep.core.values.BadValue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a debugging run stands.
 *
 * @param status {@code paused} before a step, {@code waiting}, {@code faulted}, or how it has ended
 * @param step the id or else the path of the step that is next, waits longest or has failed; null after the end
 * @param kind that step's key, such as {@code create}; null also for a part of a step
 * @param variables all that the step sees, the outermost first
 * @param now the run's own time
 * @param waitingFor as an instance has it, and each with its number as {@code wait} and with what was asked
 */
public record DebugStop(
        String status,
        @Nullable String step,
        @Nullable String path,
        @Nullable String kind,
        Step.Enclosure enclosure,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> instance,
        Instant now,
        List<Map<String, @Nullable Object>> waitingFor,
        @Nullable WorkflowError error,
        @Nullable Map<String, @Nullable Object> output) {

    public static final String PAUSED = "paused";

    static DebugStop of(Execution execution, Scope scope, Instant now) {
        Status status = execution.status();
        boolean ended = status.isEnded();
        return new DebugStop(
                status == Status.RUNNING ? PAUSED : status.label(),
                ended ? null : scope.label(),
                ended ? null : scope.site().path(),
                scope.site().kind(),
                scope.enclosure(),
                scope.variables(),
                scope.instance(),
                now,
                execution.waits().stream().map(Answers::describe).toList(),
                execution.error(),
                execution.output());
    }

    public boolean inTransaction() {
        return enclosure == Step.Enclosure.TRANSACTION;
    }

    public boolean hasEnded() {
        return step == null;
    }

    /** Inside {@code noPersist} the variables must not reach the database. */
    boolean isConcealed() {
        return enclosure == Step.Enclosure.NO_PERSIST;
    }

    /** Throws {@link BadValue}. */
    @Nullable
    Object evaluate(String expression) {
        try {
            return Expression.compile(expression, variables.keySet())
                    .evaluate(new Environment(
                            name -> name.equals("instance") ? instance : variables.get(name), () -> now));
        } catch (BadExpression e) {
            throw new BadValue(String.valueOf(e.getMessage()), e);
        }
    }
}
