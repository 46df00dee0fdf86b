package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Extras;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class RequestStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("request", Shape.NAME, "Sends a message to this queue, and waits for the reply.")
                    .and(Outgoing.SYNTAX)
                    .into("the reply's body")
                    .waitTimeout(),
            RequestStep::new,
            StepKind.Trait.KEYED);

    private final Outgoing message;
    private final @Nullable Setting<Duration> timeout;

    private RequestStep(Clause clause) {
        super(clause);
        clause.waits("request");
        message = new Outgoing(clause, "request");
        timeout = clause.optional("timeout", Settings::duration);
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        Effect.Send send = message.evaluate(frame, run);
        Instant deadline = run.deadline(timeout, frame);
        // A retry sends again, and the worker needs something by which to know the repeat.
        Map<String, @Nullable Object> properties = new LinkedHashMap<>(send.properties());
        properties.putIfAbsent(Extras.IDEMPOTENCY_KEY, run.idempotencyKey(frame));
        long id = run.newWaitId();
        run.host().send(new Effect.Send(send.queue(), send.text(), Values.mapOfValues(properties), id));
        run.acted();
        run.await(frame, new Wait.Reply(id, frame.label(), send.queue()));
        run.awaitTime(frame, deadline);
        frame.doubts++;
        return null;
    }
}
