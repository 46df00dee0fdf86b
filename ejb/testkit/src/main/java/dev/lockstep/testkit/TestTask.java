package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task that waits, or waited, for a person. */
public final class TestTask {
    final Row row;
    final Wait.Task wait;
    private final World world;

    TestTask(World world, Row row, Wait.Task wait) {
        this.world = world;
        this.row = row;
        this.wait = wait;
    }

    public TestInstance instance() {
        return row.view;
    }

    public String title() {
        return wait.title();
    }

    public @Nullable String group() {
        return wait.group();
    }

    public @Nullable String assignee() {
        return wait.assignee();
    }

    /** What the step shows the person. */
    public @Nullable Object with() {
        return wait.with();
    }

    public void complete(String user) {
        complete(user, Map.of());
    }

    /**
     * Answers as this user.
     *
     * @throws Refused if the task is no longer open, or not this user's to answer
     * @throws BadValue if the answer does not fit the form
     */
    public void complete(String user, Map<String, ? extends @Nullable Object> answer) {
        world.tasks.complete(this, user, Values.map(answer));
        world.agenda.settle();
    }

    @Override
    public String toString() {
        return "task '" + title() + "' of " + row;
    }
}
