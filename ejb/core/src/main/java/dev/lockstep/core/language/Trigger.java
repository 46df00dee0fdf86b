package dev.lockstep.core.language;

import dev.lockstep.core.schedules.Cron;
import dev.lockstep.core.schedules.Missed;
import dev.lockstep.core.schedules.Overlap;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that starts instances of a workflow. */
public sealed interface Trigger permits RowTrigger, Trigger.Schedule, Trigger.Queue {

    Launch launch();

    /**
     * The input for one event, which has yet to be admitted; null when the trigger's {@code when} does not hold.
     *
     * @param sees gives the event's variables, and is asked only for those that are used
     * @throws BadValue when it cannot be evaluated
     */
    default @Nullable Map<String, @Nullable Object> input(Function<String, @Nullable Object> sees, Instant now) {
        Environment environment = Environment.beforeStart(sees, now);
        Condition when = launch().when();
        if (when != null && !when.holds(environment)) {
            return null;
        }
        Map<String, @Nullable Object> input = new LinkedHashMap<>();
        launch().input().forEach((name, formula) -> input.put(name, formula.evaluate(environment)));
        return Values.mapOfValues(input);
    }

    /** What every trigger has. */
    record Launch(@Nullable Condition when, Map<String, Formula> input) {}

    /**
     * A {@code cron} trigger.
     *
     * @param identity its expression and zone, which stay the same across versions; unique in its definition
     */
    record Schedule(Cron cron, String identity, Missed missed, Overlap overlap, Launch launch) implements Trigger {}

    /**
     * A {@code queue} trigger.
     *
     * @param transacted whether the receive is part of the transaction that is the workflow's first step
     */
    record Queue(String name, boolean transacted, Launch launch) implements Trigger {}
}
