package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.Target;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step that waits for one thing, and assigns the answer. */
class WaitStep extends Step {
    static final int WAITING = 1;

    private final Awaited awaited;
    private final @Nullable Target into;

    WaitStep(Clause clause, Awaited awaited) {
        super(clause);
        this.awaited = awaited;
        into = clause.target("into");
    }

    static StepKind kind(Syntax syntax, Function<Clause, Awaited> awaited, StepKind.Trait... traits) {
        return new StepKind(
                syntax,
                clause -> {
                    clause.waits(syntax.name());
                    return new WaitStep(clause, awaited.apply(clause));
                },
                traits);
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == Frame.ANSWERED) {
            run.assign(into, frame, frame.data);
            answered(frame, run);
        } else if (mayGoOnAtOnce() && awaited.isOver(frame, run)) {
            answered(frame, run);
        } else {
            awaited.open(frame, run);
            frame.phase = WAITING;
        }
    }

    boolean mayGoOnAtOnce() {
        return true;
    }

    void answered(Frame frame, Run run) {
        run.complete(frame);
    }

    @Override
    protected boolean waitsForTime() {
        return awaited instanceof Delay;
    }

    @Override
    protected boolean actsOutside() {
        return awaited instanceof Http || awaited instanceof Task;
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if (frame.phase == WAITING) {
            awaited.adopt(((WaitStep) old).awaited, frame, run);
        }
    }
}
