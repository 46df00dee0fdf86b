package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Values;

/** The three steps that end the instance. */
final class EndStep extends Step {
    static final StepKind EXIT = kind("exit", Shape.TRUE, "Cancels what is still running, and completes the instance.");
    static final StepKind CANCEL = kind("cancel", Shape.TEXT, "Cancels the instance, for this reason.");
    static final StepKind TERMINATE = kind("terminate", Shape.TEXT, "Ends the instance at once, with no clean-up.");

    private final String key;
    private final Formula reason;

    private EndStep(Clause clause, String key) {
        super(clause);
        this.key = key;
        reason = clause.text(key);
        if (key.equals("exit")) {
            clause.expectTrue(key);
        }
    }

    private static StepKind kind(String key, Shape shape, String description) {
        return new StepKind(Syntax.keyed(key, shape, description), clause -> new EndStep(clause, key));
    }

    @Override
    protected void advance(Frame frame, Run run) {
        Object value = run.value(reason, frame);
        String text = value == null ? null : Values.text(value);
        switch (key) {
            case "exit" -> run.exit(frame);
            case "cancel" -> run.cancelInstance(frame, text);
            default -> run.terminate(frame, text);
        }
    }
}
