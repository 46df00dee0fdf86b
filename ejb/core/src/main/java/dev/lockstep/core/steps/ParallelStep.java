package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Its frame counts the branches that have been started. */
final class ParallelStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("parallel", Shape.STEPS, "Runs each step as a branch, and goes on when all have ended.")
                    .optional(
                            "until",
                            Shape.CONDITION,
                            "Tested after each branch. When it holds, the rest are cancelled."),
            ParallelStep::new);

    private static final int STARTING = 1;
    private static final int BRANCH_ENDED = 2;
    private static final int STOPPED = 3;

    private final List<Step> branches;
    private final @Nullable Condition until;

    private ParallelStep(Clause clause) {
        super(clause);
        branches = clause.branches("parallel");
        until = clause.optionalCondition("until");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == BRANCH_ENDED && until != null && run.holds(until, frame)) {
            frame.phase = STOPPED;
            run.cancelChildren(frame, null);
        } else if (frame.phase != STOPPED) {
            frame.phase = STARTING;
        }
        if (frame.phase == STARTING && frame.index < branches.size()) {
            run.makeRoom(1);
            run.again(frame);
            run.branch(frame, branches.get(frame.index++));
        } else if (frame.childCount() == 0) {
            run.complete(frame);
        }
    }

    @Override
    protected void childCompleted(Frame frame, Frame child, Run run) {
        frame.phase = BRANCH_ENDED;
        run.again(frame);
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if (((ParallelStep) old).branches.size() != branches.size()) {
            throw new BadValue("The number of its branches has changed, so it is unclear which of them have run.");
        }
        if (frame.children().stream().anyMatch(child -> branches.indexOf(child.step()) >= frame.index)) {
            throw new BadValue("Its branches have changed places while they are being started.");
        }
    }
}
