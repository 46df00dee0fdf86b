package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.storage.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance as callers see it.
 *
 * @param execution null when the state cannot be read
 */
public record InstanceView(Instance instance, @Nullable Execution execution) {

    public @Nullable Map<String, @Nullable Object> variables() {
        return execution == null ? null : execution.variables();
    }

    public @Nullable Map<String, @Nullable Object> output() {
        return execution == null ? null : execution.output();
    }

    public Map<String, @Nullable Object> toValue() {
        return summary(instance)
                .and("labels", execution == null ? Map.of() : execution.labels())
                .and("variables", variables())
                .and("output", output())
                .and("waitingFor", waitingFor())
                .toMap();
    }

    /** What lists show: all that is known without reading the state. */
    public static Document summary(Instance instance) {
        WorkflowError error = instance.error();
        return Document.of("id", instance.id.toString())
                .and("workflow", instance.workflow)
                .and("version", (long) instance.version)
                .and("key", instance.key)
                .and("status", instance.status)
                .and("revision", instance.revision)
                .and("steps", instance.steps == null ? List.of() : List.of(instance.steps))
                .and("error", error == null ? null : Errors.toValue(error))
                .and("parent", instance.parentId == null ? null : instance.parentId.toString())
                .and("startedBy", instance.startedBy)
                .and("startedAt", instance.startedAt)
                .and("endedAt", instance.endedAt);
    }

    public List<Map<String, @Nullable Object>> waitingFor() {
        List<Map<String, @Nullable Object>> waits = new ArrayList<>();
        if (instance.setback != null) {
            waits.add(Document.of("type", "engine")
                    .and("reason", instance.setback)
                    .and("until", instance.dueAt)
                    .toMap());
        }
        Status status = instance.status();
        if (execution != null && !status.isEnded()) {
            execution
                    .waits()
                    .forEach(wait ->
                            waits.add(describe(wait).and("step", wait.step()).toMap()));
        }
        return waits;
    }

    public static Document describe(Wait wait) {
        if (wait instanceof Wait.Timer timer) {
            return Document.of("type", "timer").and("until", timer.until());
        } else if (wait instanceof Wait.Receive receive) {
            return Document.of("type", "message").and("name", receive.name()).and("correlation", receive.correlation());
        } else if (wait instanceof Wait.Reply reply) {
            return Document.of("type", "reply").and("queue", reply.queue());
        } else if (wait instanceof Wait.Child child) {
            return Document.of("type", "child")
                    .and("workflow", child.workflow())
                    .and("instance", child.instance());
        } else if (wait instanceof Wait.Task task) {
            return Document.of("type", "task").and("title", task.title());
        } else if (wait instanceof Wait.Call call) {
            return Document.of("type", "call").and("bean", call.call().bean());
        }
        return Document.of("type", "http").and("endpoint", ((Wait.Http) wait).endpoint());
    }
}
