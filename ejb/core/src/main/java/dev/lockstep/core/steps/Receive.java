package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

final class Receive implements Awaited {
    static final StepKind KIND = WaitStep.kind(
            Syntax.keyed("receive", Shape.NAME, "Waits for a message of this name.")
                    .into("the message's body")
                    .optional("correlation", Shape.TEXT, "Also takes a message that is addressed by this value.")
                    .waitTimeout(),
            Receive::new);

    private final Setting<String> name;
    private final @Nullable Setting<String> correlation;
    private final @Nullable Setting<Duration> timeout;
    private final String nameSource;
    private final String correlationSource;

    Receive(Clause clause) {
        name = clause.setting("receive", Settings::messageName);
        correlation = clause.optional("correlation", Settings::key);
        timeout = clause.optional("timeout", Settings::duration);
        nameSource = clause.source("receive");
        correlationSource = clause.source("correlation");
    }

    @Override
    public void open(Frame frame, Run run) {
        Instant deadline = run.deadline(timeout, frame);
        listen(frame, run);
        run.awaitTime(frame, deadline);
    }

    private void listen(Frame frame, Run run) {
        String message = run.get(name, frame);
        String value = correlation == null ? null : run.get(correlation, frame);
        run.await(frame, new Wait.Receive(run.newWaitId(), frame.label(), message, value));
    }

    /** A version that mends the message's name must wait for the new one. */
    @Override
    public void adopt(Awaited old, Frame frame, Run run) {
        if (old instanceof Receive before
                && !(before.nameSource.equals(nameSource) && before.correlationSource.equals(correlationSource))) {
            frame.waits().stream().filter(Wait.Receive.class::isInstance).forEach(wait -> run.stopWaiting(frame, wait));
            listen(frame, run);
        }
    }
}
