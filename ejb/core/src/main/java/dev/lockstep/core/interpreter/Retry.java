package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Durations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When, and how often, a step that failed runs again. */
public final class Retry {
    public static final Syntax SYNTAX = Syntax.named("retry")
            .optional("attempts", Shape.NUMBER, "How many tries there are, counting the first. The default is 3.")
            .optional("delay", Shape.DURATION, "The pause before the second try. The default is none.")
            .optional("backoff", Shape.NUMBER, "What each pause is multiplied by for the next. The default is 1.")
            .optional("maxDelay", Shape.DURATION, "The longest pause.")
            .optional("error", Shape.ERROR_TYPES, "The types of error to retry. The default is all.")
            .optional("when", Shape.CONDITION, "Retry only if this holds. It sees the error as 'error'.");

    private static final String ERROR = "error";
    private static final Duration LONGEST = Duration.ofDays(365);

    private final Setting<Integer> attempts;
    private final Setting<Duration> delay;
    private final Setting<Double> backoff;
    private final @Nullable Setting<Duration> maxDelay;
    private final List<String> types;
    private final @Nullable Condition when;

    public Retry(Clause clause) {
        attempts = clause.setting("attempts", Settings::count, 3);
        delay = clause.setting("delay", Settings::duration, Duration.ZERO);
        backoff = clause.setting("backoff", Settings::factor, 1.0);
        maxDelay = clause.optional("maxDelay", Settings::duration);
        types = clause.errorTypes("error");
        when = clause.seeing(List.of(ERROR)).optionalCondition("when");
    }

    /** The pause before the next try, or null if there is to be none. */
    @Nullable
    Duration pause(Frame frame, WorkflowError error, Run run) {
        if (!Errors.matches(types, error) || frame.retries + 1 >= run.get(attempts, frame)) {
            return null;
        }
        if (when != null && !when.holds(run.bindings(frame).with(ERROR, Errors.toValue(error)))) {
            return null;
        }
        Duration first = run.get(delay, frame);
        if (first.isNegative() || first.isZero()) {
            return Duration.ZERO;
        }
        Duration longest = maxDelay == null ? LONGEST : run.get(maxDelay, frame);
        double seconds = Durations.seconds(first).doubleValue() * Math.pow(run.get(backoff, frame), frame.retries);
        return seconds >= Durations.seconds(longest).doubleValue()
                ? longest
                : Duration.ofMillis(Math.round(seconds * 1000));
    }
}
