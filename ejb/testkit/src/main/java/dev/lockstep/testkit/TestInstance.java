package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One instance. It always shows what was last committed, and takes messages and an operator's actions. */
public final class TestInstance {
    private final World world;
    private final Row row;

    TestInstance(World world, Row row) {
        this.world = world;
        this.row = row;
    }

    public String id() {
        return row.identity.id();
    }

    public @Nullable String key() {
        return row.identity.key();
    }

    public String workflow() {
        return row.workflow;
    }

    public int version() {
        return row.version;
    }

    public Status status() {
        return row.status();
    }

    /** The root scope's variables. Whole numbers are {@code Long}, and decimals {@code BigDecimal}. */
    public Map<String, @Nullable Object> variables() {
        return stored().variables();
    }

    public @Nullable Object variable(String name) {
        Map<String, @Nullable Object> variables = variables();
        if (!variables.containsKey(name)) {
            throw new AssertionError(
                    "There is no variable '" + name + "'." + Spelling.suggest(name, variables.keySet()) + "\n" + this);
        }
        return variables.get(name);
    }

    /** The output. Asking for that of an instance that has not completed fails the test, saying why it has not. */
    public Map<String, @Nullable Object> output() {
        if (status() != Status.COMPLETED) {
            throw new AssertionError("There is no output, because the instance has not completed.\n" + this);
        }
        return Objects.requireNonNullElse(stored().output(), Map.of());
    }

    /** The error that faulted or cancelled it. Asking when there is none fails the test. */
    public WorkflowError error() {
        WorkflowError error = stored().error();
        if (error == null) {
            throw new AssertionError("There is no error.\n" + this);
        }
        return error;
    }

    public Map<String, String> labels() {
        return stored().labels();
    }

    public List<Wait> waits() {
        return status().isEnded() ? List.of() : stored().waits();
    }

    /** The id, or else the path, of each innermost step that is under way or has faulted. */
    public List<String> liveSteps() {
        return status().isEnded() ? List.of() : stored().liveSteps();
    }

    public List<HistoryEntry> history() {
        return List.copyOf(row.history);
    }

    /** What its {@code log} steps wrote. */
    public List<String> logs() {
        return row.history.stream()
                .filter(entry -> entry.type().equals("log"))
                .map(entry -> String.valueOf(entry.message()))
                .toList();
    }

    /** The instances that its {@code run} steps started, oldest first. */
    public List<TestInstance> children() {
        return world.instances.all().stream()
                .filter(other -> row.equals(other.parent))
                .map(child -> child.view)
                .toList();
    }

    /** Its open tasks, oldest first. */
    public List<TestTask> tasks() {
        return world.tasks.open().stream()
                .filter(task -> task.instance().equals(this))
                .toList();
    }

    /** Its one open task. Having none, or several, fails the test. */
    public TestTask task() {
        List<TestTask> open = tasks();
        if (open.size() != 1) {
            throw new AssertionError("Expected one open task, but there are " + open.size() + ".\n" + this);
        }
        return open.get(0);
    }

    public TestInstance send(String message) {
        return send(message, null);
    }

    public TestInstance send(String message, @Nullable Object body) {
        world.send(message, body, new Address.Instance(id()));
        return this;
    }

    public TestInstance cancel() {
        return cancel(null);
    }

    public TestInstance cancel(@Nullable String reason) {
        return act(() -> world.operator.cancel(row, reason));
    }

    public TestInstance terminate() {
        return act(() -> world.operator.terminate(row));
    }

    public TestInstance suspend() {
        return act(() -> world.operator.suspend(row));
    }

    public TestInstance resume() {
        return act(() -> world.operator.resume(row));
    }

    /** Runs the faulted step again. */
    public TestInstance retry() {
        return retry(Map.of());
    }

    /** Sets these variables, and runs the faulted step again. */
    public TestInstance retry(Map<String, ? extends @Nullable Object> set) {
        return act(() -> world.operator.retry(row, Values.map(set), false));
    }

    /** Goes on after the faulted step. */
    public TestInstance skip() {
        return skip(Map.of());
    }

    /** Sets these variables, and goes on after the faulted step. */
    public TestInstance skip(Map<String, ? extends @Nullable Object> set) {
        return act(() -> world.operator.retry(row, Values.map(set), true));
    }

    /**
     * Moves it to another version.
     *
     * @throws CannotMigrate with the reasons, having changed nothing
     */
    public TestInstance migrate(int version) {
        return act(() -> world.operator.migrate(row, version));
    }

    private TestInstance act(Runnable action) {
        if (status().isEnded()) {
            throw Refused.ended(row);
        }
        action.run();
        world.agenda.settle();
        return this;
    }

    private Execution stored() {
        return world.turns.load(row);
    }

    /** Where it stands and how it got there, for the message of a failed test. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(row + " is " + status().label());
        WorkflowError error = stored().error();
        if (error != null) {
            text.append(" with the error ").append(error.type()).append(": ").append(error.message());
        }
        if (!liveSteps().isEmpty()) {
            text.append(" at ").append(String.join(", ", liveSteps()));
        }
        row.history.stream()
                .skip(Math.max(0, row.history.size() - 20))
                .forEach(entry -> text.append("\n  ").append(entry));
        return text.toString();
    }
}
