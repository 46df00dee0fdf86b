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
import org.jspecify.annotations.Nullable;

/** The instances that {@code run} steps start, and the waits for their end. */
final class Children {
    private record Awaiter(Row parent, long waitId) {}

    private final World world;
    private final Map<Row, List<Awaiter>> awaiters = new HashMap<>();

    Children(World world) {
        this.world = world;
    }

    String start(Row parent, Effect.Run run) {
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

    /** In a turn of the child's own, once the parent's has committed. */
    void cancel(Wait.Child wait) {
        Row child = Objects.requireNonNull(world.instances.withId(wait.instance()));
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
                "The child '" + child.workflow + "' was " + child.status().label() + ".",
                Values.map(data),
                null);
    }
}
