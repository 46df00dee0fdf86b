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
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the state of every waiting instance, and looks for the record of each of its waits. */
@Dependent
class WaitCheck {
    private static final int BATCH = 200;

    @Inject
    Database database;

    @Inject
    InstanceStore instances;

    @Inject
    States states;

    List<Violation> check() {
        List<Violation> violations = new ArrayList<>();
        InstanceId after = new InstanceId(new UUID(0, 0));
        while (violations.size() < Violation.MOST) {
            List<Instance> batch = instances.waiting(after, BATCH);
            for (Instance instance : batch) {
                String complaint = complaint(instance);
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

    private @Nullable String complaint(Instance instance) {
        Execution execution = states.view(instance).execution();
        if (execution == null) {
            return "Its state cannot be read.";
        }
        if (instance.dueAt() == null
                && (execution.status() != Status.WAITING || execution.waits().isEmpty())) {
            return "It waits for nothing.";
        }
        for (Wait wait : execution.waits()) {
            if (!isRecorded(instance, wait)) {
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

    private boolean isRecorded(Instance instance, Wait wait) {
        if (wait instanceof Wait.Timer) {
            return instance.dueAt() != null;
        }
        if (wait instanceof Wait.Reply || (wait instanceof Wait.Receive receive && receive.correlation() == null)) {
            return true;
        }
        return database.exists("""
                select from (values (?::uuid, ?::bigint, ?::text)) w (owner, id, answer)
                where exists (select from lockstep.subscription where instance_id = owner and wait_id = w.id)
                   or exists (select from lockstep.task where instance_id = owner and wait_id = w.id)
                   or exists (select from lockstep.lease where instance_id = owner and wait_id = w.id)
                   or exists (select from lockstep.awaiter where parent_id = owner and wait_id = w.id)
                   or exists (select from lockstep.message where instance_id = owner and name = answer collate "C")
                """, instance.id(), wait.id(), Message.answering(wait.id()));
    }
}
