package dev.lockstep.testkit;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Trigger;
import dev.lockstep.core.schedules.Due;
import dev.lockstep.core.schedules.Overlap;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code cron} triggers of each workflow's newest version. */
final class Schedules {
    private static final String STARTED_BY = "cron";

    private record Name(String workflow, String identity) {}

    private static final class Schedule {
        final Name name;
        final Deque<Instant> queued = new ArrayDeque<>();
        Trigger.Schedule trigger;
        Instant handled;

        @Nullable
        Row latest;

        Schedule(Name name, Trigger.Schedule trigger, Instant from) {
            this.name = name;
            this.trigger = trigger;
            this.handled = from;
        }

        boolean isBusy() {
            return trigger.overlap() != Overlap.ALLOW
                    && latest != null
                    && !latest.status().isEnded();
        }
    }

    private final World world;
    private final Map<Name, Schedule> live = new LinkedHashMap<>();
    private final Map<String, List<Instant>> skipped = new HashMap<>();

    Schedules(World world) {
        this.world = world;
    }

    /** A schedule that the new version keeps goes on where it was. */
    void replace(Definition definition) {
        Set<Name> kept = new HashSet<>();
        for (Trigger trigger : definition.triggers()) {
            if (trigger instanceof Trigger.Schedule cron) {
                Name name = new Name(definition.name(), cron.identity());
                kept.add(name);
                live.computeIfAbsent(name, key -> await(new Schedule(key, cron, world.agenda.now()))).trigger = cron;
            }
        }
        live.keySet().removeIf(name -> name.workflow.equals(definition.name()) && !kept.contains(name));
    }

    List<Instant> skipped(String workflow) {
        return List.copyOf(skippedOf(workflow));
    }

    void ended(Row row) {
        live.values().stream().filter(schedule -> row.equals(schedule.latest)).forEach(this::startQueued);
    }

    private Schedule await(Schedule schedule) {
        world.agenda.at(schedule.trigger.cron().next(schedule.handled), () -> fire(schedule));
        return schedule;
    }

    private void fire(Schedule schedule) {
        if (!schedule.equals(live.get(schedule.name))) {
            return;
        }
        Due due = schedule.trigger.cron().due(schedule.handled, world.agenda.now(), schedule.trigger.missed());
        schedule.handled = due.handledThrough();
        skippedOf(schedule.name.workflow).addAll(due.skipped());
        for (Instant instant : due.run()) {
            if (schedule.isBusy() && schedule.trigger.overlap() == Overlap.SKIP) {
                skippedOf(schedule.name.workflow).add(instant);
            } else {
                schedule.queued.add(instant);
                startQueued(schedule);
            }
        }
        await(schedule);
    }

    private void startQueued(Schedule schedule) {
        while (!schedule.queued.isEmpty() && !schedule.isBusy()) {
            Instant instant = schedule.queued.remove();
            schedule.latest = world.instances.launch(
                    schedule.name.workflow,
                    STARTED_BY,
                    instant,
                    () -> schedule.trigger.input(name -> instant, world.agenda.now()));
        }
    }

    private List<Instant> skippedOf(String workflow) {
        return skipped.computeIfAbsent(workflow, key -> new ArrayList<>());
    }
}
