package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;

/** A step that chooses one list of steps, runs it, and completes. */
abstract class BlockStep extends Step {

    BlockStep(Clause clause) {
        super(clause);
    }

    abstract Block choose(Frame frame, Run run);

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == 0) {
            Block block = choose(frame, run);
            frame.phase = 1;
            run.enter(frame, block);
        } else {
            run.complete(frame);
        }
    }
}
