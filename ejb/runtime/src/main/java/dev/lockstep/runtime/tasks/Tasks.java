package dev.lockstep.runtime.tasks;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.messages.Mail;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What people do with tasks. Each change holds the instance's lock, so only one of an answer and a timeout counts. */
@ApplicationScoped
public class Tasks {
    private interface Change {
        void apply(Round round, Turn turn, Task task);
    }

    @Inject
    TaskStore store;

    @Inject
    Engine engine;

    public Task claim(String id, Person person, @Nullable Long ifRevision) {
        change(id, ifRevision, (round, turn, task) -> {
            task.requireOpenTo(person);
            task.claim(person);
            store.update(task);
            turn.record("claimed", task.step(), person.name(), task.title());
        });
        return store.get(id);
    }

    public Task reassign(
            String id, @Nullable String assignee, @Nullable String group, String actor, @Nullable Long ifRevision) {
        if (assignee == null && group == null) {
            throw Refusal.invalid("Give the task's new 'assignee', its new 'group', or both.");
        }
        change(id, ifRevision, (round, turn, task) -> {
            if (assignee != null && task.excludes(assignee)) {
                throw Refusal.conflict("This task excludes " + assignee + ".");
            }
            task.reassign(assignee, group);
            store.update(task);
            turn.record("reassigned", task.step(), actor, "To " + (assignee != null ? assignee : "the group " + group));
        });
        return store.get(id);
    }

    public Result complete(String id, Map<String, @Nullable Object> given, Person person, @Nullable Long ifRevision) {
        return change(id, ifRevision, (round, turn, task) -> {
            task.requireOpenTo(person);
            requireInTime(turn);
            Map<String, @Nullable Object> answer;
            try {
                answer = answer(task.form(), given, person.name(), round.now());
            } catch (BadValue misfit) {
                throw Refusal.invalid(misfit);
            }
            store.close(task.instance(), task.waitId());
            turn.record("answered", task.step(), person.name(), task.title());
            turn.offer(Mail.answer(task.waitId(), answer, round.now()));
            turn.run();
        });
    }

    /** What the step yields. Throws {@link BadValue} if the given values do not fit the form. */
    public static Map<String, @Nullable Object> answer(
            Form form, Map<String, @Nullable Object> given, String by, Instant at) {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>(form.accept(given));
        answer.put("by", by);
        answer.put("at", at);
        return Values.map(answer);
    }

    private Result change(String id, @Nullable Long ifRevision, Change change) {
        InstanceId instance = store.get(id).instance();
        return engine.take(round -> {
            Turn turn = round.lock(instance);
            turn.requireRevision(ifRevision);
            // A timeout that has fallen due came first, however late the engine is, and withdraws the task.
            turn.run();
            change.apply(round, turn, store.get(id));
            return Outcome.of(Outcome.Kind.APPLIED, turn);
        });
    }

    /** A timer that could not fire yet may withdraw the task, and an accepted answer would then be lost. */
    private static void requireInTime(Turn turn) {
        if (turn.hasOverdueTimer()) {
            Status status = turn.instance().status();
            throw status.isActive()
                    ? Refusal.busy(turn.id())
                    : Refusal.conflict("The task's instance is " + status.label()
                            + ", and has a timer that is overdue. The task can be answered once it has gone on.");
        }
    }
}
