package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

final class Delay implements Awaited {
    static final StepKind KIND = WaitStep.kind(
            Syntax.keyed("delay", Shape.DURATION, "Waits for a duration, or until a timestamp. It is never early."),
            Delay::new);

    private static final Pattern DATED = Pattern.compile("\\d{4}-");

    /** Yields the end of the wait from its beginning. */
    private final Setting<UnaryOperator<Instant>> end;

    Delay(Clause clause) {
        end = clause.setting("delay", Delay::end);
    }

    private static UnaryOperator<Instant> end(Object value) {
        if (value instanceof Instant instant) {
            return now -> instant;
        }
        if (DATED.matcher(Values.text(value)).lookingAt()) {
            Instant instant = Times.timestamp(Values.text(value));
            return now -> instant;
        }
        Duration duration = Settings.duration(value);
        return now -> duration.isNegative() ? now : Times.checked(now.plus(duration));
    }

    @Override
    public boolean isOver(Frame frame, Run run) {
        UnaryOperator<Instant> ending = run.get(end, frame);
        Instant now = run.host().now();
        return !ending.apply(now).isAfter(now);
    }

    @Override
    public void open(Frame frame, Run run) {
        run.awaitTime(frame, run.get(end, frame).apply(run.host().now()));
    }
}
