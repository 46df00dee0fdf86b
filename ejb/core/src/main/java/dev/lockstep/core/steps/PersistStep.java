package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class PersistStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("persist", Shape.TRUE, "Commits what has been done before the next resource is touched."),
            PersistStep::new);

    private PersistStep(Clause clause) {
        super(clause);
        clause.expectTrue("persist");
        clause.refuseInTransaction("persist", "it would commit half of it");
        clause.refuseInNoPersist("persist", "it saves the instance");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        run.persist();
        run.complete(frame);
    }
}
