package dev.lockstep.runtime.schedules;

import dev.lockstep.runtime.definitions.Refreshed;
import dev.lockstep.runtime.instances.Endings;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.timers.Job;
import dev.lockstep.runtime.timers.Threads;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.RoundFailed;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Fires the schedules that are due, and sets the alarm for the next. Every node does, and the rows' locks decide. */
@ApplicationScoped
public class Scheduler implements Chore {
    /** What falls due later than this is found by a later run of the chore. */
    private static final Duration HORIZON = Duration.ofSeconds(2);

    private volatile @Nullable Job job;
    private Instant alarmAt = Instant.MIN;
    private final Set<InstanceId> watched = ConcurrentHashMap.newKeySet();

    @Inject
    ScheduleStore store;

    @Inject
    Firings firings;

    @Inject
    Rounds rounds;

    @Inject
    ScheduleAlarm alarm;

    @Inject
    Endings endings;

    @Inject
    Threads threads;

    @Inject
    EngineClock clock;

    @Override
    public synchronized void run() {
        if (job == null) {
            job = new Job("Firing schedules", this::fireAll, threads);
        }
        job.request();
    }

    void onRefresh(@Observes Refreshed refreshed) {
        if (job != null) {
            run();
        }
    }

    /** One schedule that fails holds up no other. */
    private void fireAll() {
        RoundFailed failure = null;
        for (Schedule schedule : store.pending(clock.now().plus(HORIZON))) {
            try {
                fire(schedule);
            } catch (RoundFailed failed) {
                failure = failed;
            }
        }
        if (failure != null) {
            throw new IllegalStateException("A schedule could not be fired", failure.reason());
        }
    }

    private void fire(Schedule schedule) throws RoundFailed {
        AtomicReference<Firings.@Nullable Next> fired = new AtomicReference<>();
        Round round = rounds.inNew(Terms.free(), open -> fired.set(firings.fire(open, schedule.id())));
        Firings.Next next = fired.get();
        if (next != null && next.awaited() != null) {
            watch(next.awaited());
        }
        round.announce(Set.of());
        if (next != null) {
            expect(next.at());
        } else if (schedule.dueAt() != null && schedule.dueAt().isAfter(clock.now())) {
            expect(schedule.dueAt());
        }
    }

    /** So that instants which are queued follow one another without a pause. */
    @SuppressWarnings("FutureReturnValueIgnored") // if this fails, the chore's next run finds the same
    private void watch(InstanceId id) {
        if (watched.add(id)) {
            endings.watch(id, HORIZON).thenAccept(stopped -> {
                watched.remove(id);
                if (stopped) {
                    run();
                }
            });
        }
    }

    private void expect(Instant due) {
        Instant now = clock.now();
        if (!due.isAfter(now)) {
            run();
        } else if (due.isBefore(now.plus(HORIZON)) && (due.isBefore(alarmAt) || !alarmAt.isAfter(now))) {
            alarmAt = due;
            alarm.ringIn(Duration.between(now, due));
        }
    }
}
