package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Values;
import java.util.List;

final class SwitchStep extends BlockStep {
    private static final Syntax CASE = Syntax.named("case")
            .required("is", Shape.VALUE, "The value that this case is for, which may be null.")
            .required("steps", Shape.STEPS, "The steps to run for it.");

    static final StepKind KIND = new StepKind(
            Syntax.keyed("switch", Shape.VALUE, "Runs the first case that equals the value.")
                    .required("cases", Shape.listOf(CASE), "A list of {is, steps}.")
                    .optional("default", Shape.STEPS, "The steps to run when no case is equal."),
            SwitchStep::new);

    private record Case(Formula value, Block steps) {}

    private final Formula subject;
    private final List<Case> cases;
    private final Block fallback;

    private SwitchStep(Clause clause) {
        super(clause);
        subject = clause.value("switch");
        clause.refuseBareVariable("switch");
        cases = clause.list("cases", CASE).stream()
                .map(each -> new Case(each.value("is"), each.steps("steps")))
                .toList();
        fallback = clause.steps("default");
    }

    @Override
    Block choose(Frame frame, Run run) {
        Object value = run.value(subject, frame);
        for (Case each : cases) {
            if (Values.equal(value, run.value(each.value(), frame))) {
                return each.steps();
            }
        }
        return fallback;
    }
}
