package dev.lockstep.runtime.schedules;

import dev.lockstep.core.language.Trigger;
import dev.lockstep.core.schedules.Due;
import dev.lockstep.core.schedules.Overlap;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.turns.Round;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a schedule owes, under the lock of its row. Instances are only made, and left runnable, so no step's
 * failure can undo or repeat an instant.
 */
@ApplicationScoped
public class Firings {
    private static final String ACTOR = "cron";

    @Inject
    ScheduleStore store;

    @Inject
    Definitions definitions;

    @Inject
    Starts starts;

    @Inject
    DeadLetters deadLetters;

    /**
     * When to look at a schedule again.
     *
     * @param awaited the instance for whose end instants are waiting
     */
    record Next(Instant at, @Nullable InstanceId awaited) {}

    /** Null if another node is at it, or it is gone. */
    @Nullable
    Next fire(Round round, long id) {
        Schedule schedule = store.tryLock(id);
        return schedule == null || schedule.dueAt() == null ? null : new Firing(round, schedule).settle();
    }

    private final class Firing {
        private final Round round;
        private final Schedule schedule;
        private final Deployed deployed;
        private final Trigger.Schedule trigger;
        private @Nullable InstanceId latest;

        Firing(Round round, Schedule schedule) {
            this.round = round;
            this.schedule = schedule;
            deployed = definitions.version(schedule.workflow(), schedule.version());
            trigger = Schedules.triggers(deployed).stream()
                    .filter(each -> each.identity().equals(schedule.identity()))
                    .findFirst()
                    .orElseThrow();
            latest = schedule.latest();
        }

        Next settle() {
            Due due = trigger.cron().due(schedule.handledThrough(), round.now(), trigger.missed());
            if (due.lastSkipped() != null) {
                store.skip(schedule, due.skipped().get(0), due.lastSkipped(), "missed");
            }
            boolean busy = startQueued();
            for (Instant instant : due.run()) {
                if (!busy) {
                    start(instant);
                    busy = isBusy();
                } else if (trigger.overlap() == Overlap.SKIP) {
                    store.skip(schedule, instant, instant, "overlap");
                } else {
                    store.enqueue(schedule, instant);
                }
            }
            Instant next = trigger.cron().next(due.handledThrough());
            if (!due.handledThrough().equals(schedule.handledThrough()) || !Objects.equals(latest, schedule.latest())) {
                store.advance(schedule, due.handledThrough(), next, latest);
            }
            return new Next(next, busy && trigger.overlap() == Overlap.QUEUE ? latest : null);
        }

        /** Yields whether the schedule is busy afterwards. If it is not, nothing is queued any more. */
        private boolean startQueued() {
            while (!isBusy()) {
                Instant instant = store.dequeue(schedule);
                if (instant == null) {
                    return false;
                }
                start(instant);
            }
            return true;
        }

        private boolean isBusy() {
            var instance = latest == null || trigger.overlap() == Overlap.ALLOW ? null : round.peek(latest);
            return instance != null && !instance.status().isEnded();
        }

        private void start(Instant instant) {
            Map<String, @Nullable Object> input = null;
            try {
                input = trigger.input(name -> instant, round.now());
                if (input != null) {
                    latest = starts.create(round, deployed, Start.of(deployed.name(), input, null, ACTOR), null)
                            .instance();
                }
            } catch (BadValue unfit) {
                bury(instant, input, unfit);
            } catch (Refusal refusal) {
                if (refusal.isPassing()) {
                    throw refusal;
                }
                bury(instant, input, refusal);
            }
        }

        private void bury(Instant instant, @Nullable Map<String, @Nullable Object> input, RuntimeException cause) {
            String reason = "The schedule '%s' could not start '%s' for %s. %s"
                    .formatted(schedule.identity(), deployed.name(), instant, cause.getMessage());
            Map<String, @Nullable Object> properties = Map.of("workflow", deployed.name());
            if (input == null) {
                deadLetters.addUnreplayable(Map.of("scheduledAt", instant), properties, reason);
            } else {
                deadLetters.add(Outgoing.text(Queues.INBOX, Json.write(input), properties), reason);
            }
        }
    }
}
