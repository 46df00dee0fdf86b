package dev.lockstep.runtime.doctor;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceStore;
import dev.lockstep.runtime.instances.States;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the state of every waiting instance, and looks for the record of each of its waits. */
@Dependent
class WaitCheck {
    private static final int BATCH = 200;

    /** The record of a wait, or its answer, by the name that the answer has. */
    private record Trace(InstanceId owner, String answer) {}

    @Inject
    Database database;

    @Inject
    InstanceStore instances;

    @Inject
    States states;

    List<Violation> check() {
        // With old statistics, each batch would sort all the waiting instances.
        database.execute("set local enable_sort = off");
        List<Violation> violations = new ArrayList<>();
        InstanceId after = new InstanceId(new UUID(0, 0));
        while (violations.size() < Violation.MOST) {
            List<Instance> batch = instances.waiting(after, BATCH);
            Set<Trace> traces = traces(batch);
            for (Instance instance : batch) {
                String complaint = complaint(instance, traces);
                if (complaint != null) {
                    violations.add(new Violation("wakeable", instance.id().toString(), complaint));
                }
                after = instance.id();
            }
            if (batch.size() < BATCH) {
                break;
            }
        }
        return violations;
    }

    private @Nullable String complaint(Instance instance, Set<Trace> traces) {
        Execution execution = states.view(instance).execution();
        if (execution == null) {
            return "Its state cannot be read.";
        }
        if (instance.dueAt() == null
                && (execution.status() != Status.WAITING || execution.waits().isEmpty())) {
            return "It waits for nothing.";
        }
        for (Wait wait : execution.waits()) {
            if (!isRecorded(instance, wait, traces)) {
                return "Nothing will end its wait at the step " + wait.step() + ".";
            }
        }
        if (instance.unread() > 0 && instance.dueAt() == null && !instance.hasNotices()) {
            List<String> unread = database.list(
                    "select distinct name from lockstep.message where instance_id = ?",
                    row -> row.getString(1),
                    instance.id());
            if (unread.stream().anyMatch(execution::awaits)) {
                return "It waits for a message that is in its inbox.";
            }
        }
        return null;
    }

    private static boolean isRecorded(Instance instance, Wait wait, Set<Trace> traces) {
        if (wait instanceof Wait.Timer) {
            return instance.dueAt() != null;
        }
        if (wait instanceof Wait.Reply || (wait instanceof Wait.Receive receive && receive.correlation() == null)) {
            return true;
        }
        return traces.contains(new Trace(instance.id(), Message.answering(wait.id())));
    }

    private Set<Trace> traces(List<Instance> batch) {
        UUID[] ids = batch.stream().map(instance -> instance.id().uuid()).toArray(UUID[]::new);
        return Set.copyOf(database.list(
                """
                select * from (
                    select instance_id, wait_id, null::text as name from lockstep.subscription
                    union all select instance_id, wait_id, null from lockstep.task
                    union all select instance_id, wait_id, null from lockstep.lease
                    union all select parent_id, wait_id, null from lockstep.awaiter
                    union all select instance_id, null, name from lockstep.message) traces
                where instance_id = any (?)
                """,
                row -> new Trace(
                        InstanceId.read(row, "instance_id"),
                        Objects.requireNonNullElse(row.getString("name"), Message.answering(row.getLong("wait_id")))),
                (Object) ids));
    }
}
