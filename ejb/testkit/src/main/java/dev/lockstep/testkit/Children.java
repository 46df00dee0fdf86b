package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances that {@code run} steps start, and the waits for their end. */
final class Children {
    private static final int DEEPEST = 100;

    private record Awaiter(Row parent, long waitId) {}

    private final World world;
    private final Map<Row, List<Awaiter>> awaiters = new HashMap<>();

    Children(World world) {
        this.world = world;
    }

    String start(Row parent, Effect.Run run) {
        if (Stream.iterate(parent, Objects::nonNull, row -> row.parent).count() > DEEPEST) {
            throw StepError.harmless(WorkflowError.of(
                    "limit", "Child workflows may be nested " + DEEPEST + " deep. Use a loop instead of recursion."));
        }
        Row child;
        try {
            child = world.instances.start(run.workflow(), run.input(), run.key(), parent.identity.startedBy(), parent);
        } catch (BadValue e) {
            throw StepError.harmless(
                    WorkflowError.of("child.failed", "'" + run.workflow() + "' cannot start. " + e.getMessage()));
        } catch (Refused e) {
            throw StepError.harmless(WorkflowError.of("data.conflict", String.valueOf(e.getMessage())));
        }
        Long wait = run.childWait();
        if (wait != null) {
            world.journal.append(awaiters.computeIfAbsent(child, key -> new ArrayList<>()), new Awaiter(parent, wait));
            if (child.status().isEnded()) {
                world.journal.afterCommit(() -> ended(child));
            }
        }
        return child.identity.id();
    }

    /** Cancels the child once the parent's turn has committed. One that somebody else started is only left alone. */
    void cancel(Row parent, Wait.Child wait) {
        Row child = Objects.requireNonNull(world.instances.withId(wait.instance()));
        if (!parent.equals(child.parent)) {
            if (world.post.awaitsAnswer(parent, wait.id())) {
                world.post.fail(
                        parent,
                        wait.id(),
                        StepError.harmless(WorkflowError.of("child.failed", "The wait for the child was cancelled.")));
            }
            return;
        }
        world.agenda.at(world.agenda.now(), () -> {
            if (!child.status().isEnded()) {
                world.operator.cancel(child, "Its parent no longer waits for it.");
            }
        });
    }

    void ended(Row child) {
        for (Awaiter awaiter : Objects.requireNonNullElse(awaiters.remove(child), List.<Awaiter>of())) {
            if (!world.post.awaitsAnswer(awaiter.parent, awaiter.waitId)) {
                continue;
            }
            if (child.status() == Status.COMPLETED) {
                world.post.answer(awaiter.parent, awaiter.waitId, child.view.output());
            } else {
                world.post.fail(awaiter.parent, awaiter.waitId, StepError.harmless(failureOf(child)));
            }
        }
    }

    private WorkflowError failureOf(Row child) {
        WorkflowError error = world.turns.load(child).error();
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("instance", child.identity.id());
        data.put("status", child.status().label());
        data.put("error", error == null ? null : Errors.toValue(error));
        return new WorkflowError(
                "child.failed",
                "The child '" + child.workflow + "' was " + child.status().label()
                        + (error == null ? "." : ": " + error.message()),
                Values.map(data),
                null);
    }
}
