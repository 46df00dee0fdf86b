package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Failure;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Values;
import java.util.Objects;

final class ThrowStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("throw", Shape.NAME, "Raises an error of this type, such as payment.declined.")
                    .optional("message", Shape.TEXT, "What went wrong, for people.")
                    .optional("data", Shape.VALUE, "Details for whatever catches it."),
            ThrowStep::new);

    private final Setting<String> type;
    private final Setting<String> message;
    private final Formula data;

    private ThrowStep(Clause clause) {
        super(clause);
        type = clause.setting("throw", Settings::errorType);
        message = clause.setting("message", Values::text, "");
        data = clause.value("data");
    }

    @Override
    protected void advance(Frame frame, Run run) {
        String text = Objects.requireNonNullElse(run.find(message, frame), "");
        throw Failure.thrown(new WorkflowError(run.get(type, frame), text, run.kept(data, frame), null));
    }
}
