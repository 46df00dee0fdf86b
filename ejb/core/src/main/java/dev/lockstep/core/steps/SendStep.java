package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import org.jspecify.annotations.Nullable;

final class SendStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("send", Shape.NAME, "Sends a persistent text message to this queue.")
                    .and(Outgoing.SYNTAX),
            SendStep::new);

    private final Outgoing message;

    private SendStep(Clause clause) {
        super(clause);
        clause.writes("send");
        message = new Outgoing(clause, "send");
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        run.host().send(message.evaluate(frame, run));
        return null;
    }
}
