package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class CompensateStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("compensate", Shape.TRUE, "Runs the undos recorded within the body of its try, newest first."),
            CompensateStep::new);

    private CompensateStep(Clause clause) {
        super(clause);
        clause.expectTrue("compensate");
        clause.needsCatch("compensate");
        clause.refuseInTransaction("compensate", "undos commit one by one, and may wait");
        clause.refuseInNoPersist("compensate", "undos write, and may wait");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        frame.phase = 1;
        if (!unwind(frame, run)) {
            run.complete(frame);
        }
    }

    /** Once it has begun it is clean-up, and runs to its end. */
    @Override
    protected boolean unwind(Frame frame, Run run) {
        return frame.phase != 0
                && run.undoNewest(frame.enclosing(TryStep.Catch.class).parent(), frame);
    }

    @Override
    protected boolean isCleaningUp(Frame frame) {
        return true;
    }
}
