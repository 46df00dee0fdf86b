package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Values;

final class LogStep extends Step {
    static final StepKind KIND =
            new StepKind(Syntax.keyed("log", Shape.VALUE, "Adds an entry to the history."), LogStep::new);

    private final Formula text;

    private LogStep(Clause clause) {
        super(clause);
        clause.refuseInNoPersist("log", "its variables must not reach the history");
        text = clause.text("log");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        run.log(frame, Values.text(run.value(text, frame)));
        run.complete(frame);
    }
}
