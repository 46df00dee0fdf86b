package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A deployed workflow. New instances start on its newest version. */
public final class TestWorkflow {
    private final World world;
    private final String name;

    TestWorkflow(World world, String name) {
        this.world = world;
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** The newest version, counting from 1. */
    public int version() {
        return world.workflows.newest(name);
    }

    public TestInstance start() {
        return start(Map.of());
    }

    public TestInstance start(Map<String, ? extends @Nullable Object> input) {
        return start(input, null);
    }

    /**
     * Starts an instance, or finds the one that has this business key and the same input.
     *
     * @throws BadValue if the input does not fit
     * @throws Refused if the key's instance was started with other input
     */
    public TestInstance start(Map<String, ? extends @Nullable Object> input, @Nullable String key) {
        Row row = world.instances.start(name, Values.map(input), key, World.TESTER, null);
        world.agenda.settle();
        return row.view;
    }

    /** Sends a message to the instance with this business key. It is kept for a day if there is none yet. */
    public void send(Object key, String message, @Nullable Object body) {
        world.send(message, body, new Address.Key(name, Values.text(Values.of(key))));
    }

    /** Its instances, oldest first, however they were started. */
    public List<TestInstance> instances() {
        return world.instances.all().stream()
                .filter(row -> row.workflow.equals(name))
                .map(row -> row.view)
                .toList();
    }

    /** The instants that its {@code cron} triggers skipped. Of one long downtime only the first hundred are listed. */
    public List<Instant> skippedInstants() {
        return world.schedules.skipped(name);
    }
}
