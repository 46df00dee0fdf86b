package dev.lockstep.runtime.tasks;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Entities;
import dev.lockstep.runtime.storage.Ids;
import dev.lockstep.runtime.storage.Page;
import jakarta.ejb.Stateless;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The open tasks. What it hands out is detached, so a task read before its instance's lock is read afresh after. */
@Stateless
public class TaskStore {
    @PersistenceContext
    EntityManager entities;

    public void open(Instance instance, Wait.Task wait, Instant now) {
        Task task = new Task(instance, wait, now);
        entities.persist(task);
        entities.flush();
        entities.detach(task);
    }

    public void close(InstanceId instance, long waitId) {
        entities.createQuery("delete from Task where instanceId = :instance and waitId = :wait")
                .setParameter("instance", instance.uuid())
                .setParameter("wait", waitId)
                .executeUpdate();
    }

    public void closeAll(InstanceId instance) {
        entities.createQuery("delete from Task where instanceId = :instance")
                .setParameter("instance", instance.uuid())
                .executeUpdate();
    }

    public Task get(String id) {
        UUID uuid = Ids.parse(id);
        Task task = uuid == null ? null : Entities.find(entities, Task.class, uuid);
        if (task == null) {
            throw Refusal.notFound("No open task has the id '" + id + "'. It may have been answered or withdrawn.");
        }
        entities.detach(task);
        return task;
    }

    public void update(Task task) {
        entities.merge(task);
    }

    /**
     * Newest first.
     *
     * @param person keeps only the tasks that this person could answer now
     */
    public Page<Task> list(@Nullable InstanceId instance, @Nullable Person person, Page.Request page) {
        List<Task> found = new ArrayList<>();
        UUID before = page.before();
        int batch = person == null ? page.limit() + 1 : Page.Request.MAX_LIMIT;
        while (found.size() <= page.limit()) {
            List<Task> tasks = query(instance)
                    .setParameter("before", before)
                    .setMaxResults(batch)
                    .getResultList();
            entities.clear();
            tasks.stream()
                    .filter(task ->
                            person == null || (task.objectionTo(person) == null && task.rivalOf(person) == null))
                    .forEach(found::add);
            if (tasks.size() < batch) {
                break;
            }
            before = tasks.get(batch - 1).id();
        }
        return page.cut(found, Task::id);
    }

    private TypedQuery<Task> query(@Nullable InstanceId instance) {
        return instance == null
                ? entities.createQuery("select t from Task t where t.id < :before order by t.id desc", Task.class)
                : entities.createQuery(
                                "select t from Task t where t.instanceId = :instance and t.id < :before order by t.id desc",
                                Task.class)
                        .setParameter("instance", instance.uuid());
    }
}
