package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Failure;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Host;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether the bean joins the turn, or is waited for outside it, is known only to the host and only when it runs. */
final class CallStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("call", Shape.NAME, "Calls the step bean of this name.")
                    .optional("with", Shape.VALUE, "The bean's argument.")
                    .into("the bean's result")
                    .optional("timeout", Shape.DURATION, "How long it may take before the error 'timeout'."),
            CallStep::new,
            StepKind.Trait.KEYED);

    private final String bean;
    private final Formula with;
    private final @Nullable Setting<Duration> timeout;

    private CallStep(Clause clause) {
        super(clause);
        bean = clause.named(Reference.Kind.STEP_BEAN, "call");
        with = clause.value("with");
        timeout = clause.optional("timeout", Settings::positiveDuration);
    }

    @Override
    protected @Nullable Unit unit(Frame frame, Run run) {
        return run.host().joins(bean, false)
                ? new Unit(frame.label(), run.find(timeout, frame), "timeout", null)
                : null;
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        Object argument = run.value(with, frame);
        Instant deadline = run.deadline(timeout, frame);
        Effect.Call call =
                new Effect.Call(frame.label(), bean, argument, run.attempt(frame), run.idempotencyKey(frame));
        if (run.isUnit(frame)) {
            return run.host().call(call);
        }
        if (run.enclosure() != Enclosure.NONE) {
            return callEnclosed(call, deadline, run.host());
        }
        if (argument != null) {
            run.keep(argument);
        }
        run.await(frame, new Wait.Call(run.newWaitId(), frame.label(), call));
        run.awaitTime(frame, deadline);
        frame.doubts++;
        return null;
    }

    /** Only the enclosure's own timeout can interrupt the bean, so this one's is judged when the bean returns. */
    private @Nullable Object callEnclosed(Effect.Call call, @Nullable Instant deadline, Host host) {
        if (!host.joins(bean, true)) {
            throw Failure.of(
                    "step.failed",
                    "The step bean '" + bean + "' is not transactional, so it cannot be called"
                            + " inside a transaction or noPersist. Move the call out.");
        }
        Object result = host.call(call);
        if (deadline != null && host.now().isAfter(deadline)) {
            throw StepError.dooming(WorkflowError.of("timeout", "The step bean '" + bean + "' took too long."));
        }
        return result;
    }
}
