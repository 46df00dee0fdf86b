package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Failure;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class RethrowStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("rethrow", Shape.TRUE, "Raises the caught error again, as it was."), RethrowStep::new);

    private RethrowStep(Clause clause) {
        super(clause);
        clause.expectTrue("rethrow");
        clause.needsCatch("rethrow");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        throw Failure.thrown(Errors.fromValue(frame.enclosing(TryStep.Catch.class).data));
    }
}
