package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Target;
import org.jspecify.annotations.Nullable;

/** A step that touches a resource in its turn's transaction, and may then wait for an answer. */
abstract class EffectStep extends Step {
    private final @Nullable Target into;

    EffectStep(Clause clause) {
        super(clause);
        into = clause.target("into");
    }

    /** Has the effect, and yields the result. If it leaves the frame waiting, the result is the answer instead. */
    abstract @Nullable Object act(Frame frame, Run run);

    @Override
    protected @Nullable Unit unit(Frame frame, Run run) {
        return new Unit(frame.label(), null, "timeout", null);
    }

    @Override
    protected boolean actsOutside() {
        return true;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        Object result = frame.data;
        if (frame.phase != Frame.ANSWERED) {
            result = act(frame, run);
            run.acted();
        }
        if (frame.waits().isEmpty()) {
            run.assign(into, frame, result);
            run.complete(frame);
        } else {
            frame.phase = WaitStep.WAITING;
            run.pause(frame);
        }
    }
}
