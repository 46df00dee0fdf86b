package dev.lockstep.runtime.schedules;

import dev.lockstep.core.language.Trigger;
import dev.lockstep.runtime.definitions.Changed;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Document;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps each workflow's schedules as its newest version has them, and shows them. */
@ApplicationScoped
public class Schedules {
    @Inject
    ScheduleStore store;

    @Inject
    Definitions definitions;

    @Inject
    EngineClock clock;

    public List<Map<String, @Nullable Object>> describe(String workflow) {
        definitions.requireKnown(workflow);
        return store.of(workflow).stream().map(this::describe).toList();
    }

    /** An unchanged schedule keeps its place. A new or reactivated one begins now, and owes nothing for the past. */
    void onChange(@Observes Changed changed) {
        Deployed deployed = changed.newest();
        Map<String, Schedule> before = new HashMap<>();
        store.lockAll(deployed.name()).forEach(schedule -> before.put(schedule.identity(), schedule));
        for (Trigger.Schedule trigger : triggers(deployed)) {
            Schedule old = before.remove(trigger.identity());
            Instant from = old == null || old.dueAt() == null ? clock.now() : old.handledThrough();
            store.put(
                    deployed,
                    trigger.identity(),
                    from,
                    changed.active() ? trigger.cron().next(from) : null);
            if (old != null && !changed.active()) {
                store.skipQueued(old, "deactivated");
            }
        }
        before.values().forEach(store::remove);
    }

    static List<Trigger.Schedule> triggers(Deployed deployed) {
        return deployed.definition().triggers().stream()
                .filter(Trigger.Schedule.class::isInstance)
                .map(Trigger.Schedule.class::cast)
                .toList();
    }

    private Map<String, @Nullable Object> describe(Schedule schedule) {
        InstanceId latest = schedule.latest();
        return Document.of("schedule", schedule.identity())
                .and("nextAt", schedule.dueAt())
                .and("latestInstance", latest == null ? null : latest.toString())
                .and("queued", store.countQueued(schedule))
                .and("skipped", store.skipped(schedule))
                .toMap();
    }
}
