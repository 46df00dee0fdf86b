package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class IfStep extends BlockStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("if", Shape.CONDITION, "Chooses between 'then' and 'else'.")
                    .optional("then", Shape.STEPS, "The steps to run when the condition holds.")
                    .optional("else", Shape.STEPS, "The steps to run when it does not."),
            IfStep::new);

    private final Condition condition;
    private final Block then;
    private final Block otherwise;

    private IfStep(Clause clause) {
        super(clause);
        condition = clause.condition("if");
        then = clause.steps("then");
        otherwise = clause.steps("else");
        if (!clause.has("then") && !clause.has("else")) {
            clause.problem("if", "'if' needs 'then', with the steps to run when the condition holds.");
        }
    }

    @Override
    Block choose(Frame frame, Run run) {
        return run.holds(condition, frame) ? then : otherwise;
    }
}
