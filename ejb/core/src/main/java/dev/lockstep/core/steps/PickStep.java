package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

final class PickStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("pick", Shape.BRANCHES, "Waits for the earliest of several events, and runs its steps."),
            PickStep::new);

    static final List<StepKind> BRANCHES =
            List.of(branch(Receive.KIND, Receive::new), branch(Delay.KIND, Delay::new), branch(Task.KIND, Task::new));

    private static final int OPEN = 1;
    private static final int DECIDED = 2;

    private final List<Step> branches;

    private PickStep(Clause clause) {
        super(clause);
        clause.waits("pick");
        branches = clause.branches("pick", BRANCHES);
        clause.refuseEmpty("pick", "It would wait for ever. Add a 'receive', 'delay' or 'task'.");
    }

    private static StepKind branch(StepKind kind, Function<Clause, Awaited> event) {
        return new StepKind(
                kind.syntax().optional("steps", Shape.STEPS, "The steps to run if this comes first."),
                clause -> new Branch(clause, event.apply(clause)));
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == 0) {
            run.branches(frame, branches);
            frame.phase = OPEN;
        } else {
            run.complete(frame);
        }
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if (frame.phase == OPEN) {
            List<Step> added = new ArrayList<>(branches);
            frame.children().forEach(child -> added.remove(child.step()));
            run.branches(frame, added);
        }
    }

    private static final class Branch extends WaitStep {
        private static final int WON = 2;

        private final Block steps;

        Branch(Clause clause, Awaited event) {
            super(clause, event);
            steps = clause.steps("steps");
        }

        @Override
        protected void advance(Frame frame, Run run) {
            if (frame.phase == WON) {
                run.complete(frame);
            } else {
                super.advance(frame, run);
            }
        }

        /** A delay that is over already still has to be earlier than the other branches' messages. */
        @Override
        boolean mayGoOnAtOnce() {
            return false;
        }

        @Override
        void answered(Frame frame, Run run) {
            frame.phase = WON;
            frame.data = null;
            frame.parent().phase = DECIDED;
            run.enter(frame, steps);
            run.cancelChildren(frame.parent(), frame);
        }
    }
}
