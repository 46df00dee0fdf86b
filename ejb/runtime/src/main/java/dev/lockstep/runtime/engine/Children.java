package dev.lockstep.runtime.engine;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.instances.Errors;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.messages.Mail;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Outcome;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Turn;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;

/**
 * Child workflows. A parent and a child never wait for each other's lock: they speak through notices. A {@code run}
 * whose key finds an instance that someone else started waits for it too, but never cancels it.
 */
@ApplicationScoped
public class Children {
    private static final int DEEPEST = 100;

    @Inject
    Database database;

    @Inject
    Definitions definitions;

    @Inject
    Starts starts;

    public InstanceId start(Round round, Instance parent, Effect.Run run) {
        if (parent.depth() >= DEEPEST) {
            throw StepError.harmless(WorkflowError.of(
                    "limit", "Child workflows may be nested " + DEEPEST + " deep. Use a loop instead of recursion."));
        }
        Outcome started;
        try {
            Start start = Start.of(
                    run.workflow(), run.input(), run.key(), parent.identity().startedBy());
            started = starts.create(round, definitions.toStart(run.workflow()), start, parent);
        } catch (Refusal refused) {
            throw failure(refused);
        }
        InstanceId child = Objects.requireNonNull(started.instance());
        if (run.childWait() != null) {
            database.update(
                    "insert into lockstep.awaiter (parent_id, wait_id, child_id) values (?, ?, ?)",
                    parent.id(),
                    run.childWait(),
                    child);
            Turn created = started.turn();
            if (created != null) {
                created.instance().markAwaited();
            } else {
                round.leave(child, Notice.AWAITED);
            }
        }
        return child;
    }

    /** What a start that is refused means to the {@code run} step. */
    public static StepError failure(Refusal refused) {
        String type = refused.members().containsKey("instanceId") ? "data.conflict" : "child.failed";
        return StepError.harmless(new WorkflowError(type, refused.getMessage(), Values.of(refused.members()), null));
    }

    /** The wait is answered when the child has cleaned up; at once, if the child is not this parent's to cancel. */
    public void cancel(Round round, Instance parent, Wait.Child wait) {
        if (!cancelOwn(round, parent, InstanceId.parse(wait.instance())) && stopAwaiting(parent, wait)) {
            WorkflowError left = WorkflowError.of("child.failed", "The wait for the child was cancelled.");
            round.post(parent.id(), Mail.failure(wait.id(), left, false, round.now()), Notice.MESSAGE);
        }
    }

    public void abandon(Round round, Instance parent, Wait.Child wait) {
        if (stopAwaiting(parent, wait)) {
            cancelOwn(round, parent, InstanceId.parse(wait.instance()));
        }
    }

    public void abandonAll(Round round, Instance parent) {
        database.list(
                        "delete from lockstep.awaiter where parent_id = ? returning child_id",
                        row -> InstanceId.read(row, "child_id"),
                        parent.id())
                .forEach(child -> cancelOwn(round, parent, child));
    }

    /** Tells all who wait for an ended instance how it ended. */
    public void answerParents(Round round, InstanceView child) {
        answer(
                round,
                child.instance().id(),
                wait -> child.instance().status() == Status.COMPLETED
                        ? Mail.answer(wait, Objects.requireNonNullElse(child.output(), Map.of()), round.now())
                        : Mail.failure(wait, failure(child.instance()), false, round.now()));
    }

    /** For a {@code run} whose key found an ended instance in the moment that it was purged. */
    public void answerParentsOfPurged(Round round, InstanceId child) {
        WorkflowError gone =
                WorkflowError.of("child.failed", "The instance with this key had ended, and has been purged.");
        answer(round, child, wait -> Mail.failure(wait, gone, false, round.now()));
    }

    private void answer(Round round, InstanceId child, LongFunction<Mail> answer) {
        record Awaiter(InstanceId parent, long waitId) {}
        for (Awaiter awaiter : database.list(
                "delete from lockstep.awaiter where child_id = ? returning parent_id, wait_id",
                row -> new Awaiter(InstanceId.read(row, "parent_id"), row.getLong("wait_id")),
                child)) {
            round.post(awaiter.parent(), answer.apply(awaiter.waitId()), Notice.MESSAGE);
        }
    }

    private boolean stopAwaiting(Instance parent, Wait.Child wait) {
        return database.update(
                        "delete from lockstep.awaiter where parent_id = ? and wait_id = ?", parent.id(), wait.id())
                == 1;
    }

    private static boolean cancelOwn(Round round, Instance parent, InstanceId id) {
        Instance child = round.peek(id);
        if (child == null || !parent.id().equals(child.parent())) {
            return false;
        }
        if (!child.status().isEnded()) {
            round.leave(
                    id,
                    new Notice(Notice.Kind.CANCEL, "instance " + parent.id(), "Its parent no longer waits for it."));
        }
        return true;
    }

    private static WorkflowError failure(Instance child) {
        WorkflowError cause = child.error();
        Object data = Values.of(Document.of("instance", child.id().toString())
                .and("status", child.status().label())
                .and("error", cause == null ? null : Errors.toValue(cause))
                .toMap());
        return new WorkflowError(
                "child.failed",
                "The child '%s' was %s%s"
                        .formatted(
                                child.workflow(), child.status().label(), cause == null ? "." : ": " + cause.message()),
                data,
                null);
    }
}
