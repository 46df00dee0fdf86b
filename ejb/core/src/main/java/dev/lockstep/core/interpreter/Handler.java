package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Clause;

/** A step's {@code undo} or {@code confirm}. Its frame holds the copy of the variables, and hides the live ones. */
public final class Handler extends Step {
    private final String name;
    private final Block steps;

    public Handler(Clause clause, String name) {
        super(clause);
        this.name = name;
        steps = clause.steps(name);
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase == 0) {
            frame.phase = 1;
            run.record(name, frame, null);
            run.enter(frame, steps);
        } else {
            run.complete(frame);
        }
    }

    /** What an undo does is not undone in its turn, unless it compensates for itself. */
    @Override
    protected boolean collectsUndos(Frame frame) {
        return true;
    }
}
