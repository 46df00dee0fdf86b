package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class SequenceStep extends BlockStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("sequence", Shape.STEPS, "Runs the steps one after the other."),
            clause -> new SequenceStep(clause, "sequence"));

    private final Block steps;

    SequenceStep(Clause clause, String key) {
        super(clause);
        steps = clause.steps(key);
    }

    @Override
    Block choose(Frame frame, Run run) {
        return steps;
    }
}
