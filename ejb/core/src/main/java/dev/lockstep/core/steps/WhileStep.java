package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;

final class WhileStep extends Step {
    static final StepKind KIND = kind("while", "Repeats the steps while the condition holds, testing it first.");
    static final StepKind BODY_FIRST = kind("doWhile", "Runs the steps, and repeats them while the condition holds.");

    private final Condition condition;
    private final Block body;
    private final boolean bodyFirst;

    private WhileStep(Clause clause, String key) {
        super(clause);
        condition = clause.condition(key);
        body = clause.steps("steps");
        bodyFirst = key.equals("doWhile");
    }

    private static StepKind kind(String key, String description) {
        return new StepKind(
                Syntax.keyed(key, Shape.CONDITION, description).required("steps", Shape.STEPS, "The steps to repeat."),
                clause -> new WhileStep(clause, key));
    }

    @Override
    protected boolean loops() {
        return true;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if ((bodyFirst && frame.phase == 0) || run.holds(condition, frame)) {
            frame.phase = 1;
            run.enter(frame, body);
        } else {
            run.complete(frame);
        }
    }
}
