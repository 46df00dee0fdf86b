package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.Target;
import dev.lockstep.core.values.BadValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

final class SetStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("set", Shape.VALUES, "Assigns in order. 'order.total' assigns within a map."), SetStep::new);

    private final Map<Target, Formula> assignments;

    private SetStep(Clause clause) {
        super(clause);
        assignments = clause.assignments("set");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        Deque<Runnable> reversals = new ArrayDeque<>(assignments.size());
        try {
            assignments.forEach(
                    (target, formula) -> reversals.push(run.assign(target, frame, run.value(formula, frame))));
        } catch (BadValue e) {
            // A step that fails leaves nothing, or a retry would count twice.
            reversals.forEach(Runnable::run);
            throw e;
        }
        run.complete(frame);
    }
}
