package dev.lockstep.runtime.tasks;

import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.ValueCodec;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.storage.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An open task. It is removed when it is answered or withdrawn; the history keeps who did what. */
@Entity
public class Task {
    @Id
    private UUID id;

    private UUID instanceId;
    private long waitId;
    private Instant createdAt;
    private String workflow;
    private String step;
    private String title;
    private @Nullable String groupName;
    private @Nullable String assignee;
    private @Nullable String claimedBy;
    private String[] excluded;
    private byte[] details;
    private byte[] form;

    protected Task() {}

    Task(Instance instance, Wait.Task wait, Instant now) {
        id = Ids.next();
        instanceId = instance.id().uuid();
        waitId = wait.id();
        createdAt = now;
        workflow = instance.workflow();
        step = wait.step();
        title = Columns.storable(wait.title());
        groupName = wait.group() == null ? null : Columns.storable(wait.group());
        assignee = wait.assignee() == null ? null : Columns.storable(wait.assignee());
        excluded = wait.exclude().stream().map(Columns::storable).toArray(String[]::new);
        details = ValueCodec.encode(wait.with());
        form = ValueCodec.encode(wait.form().toValue());
    }

    public UUID id() {
        return id;
    }

    InstanceId instance() {
        return new InstanceId(instanceId);
    }

    long waitId() {
        return waitId;
    }

    String step() {
        return step;
    }

    String title() {
        return title;
    }

    public Form form() {
        return Form.fromValue(Objects.requireNonNull(ValueCodec.decode(form)));
    }

    boolean excludes(String user) {
        return List.of(excluded).contains(user);
    }

    /** Why the person may not answer, if they may not. No role overrides this: an operator reassigns the task. */
    @Nullable
    String objectionTo(Person person) {
        if (excludes(person.name())) {
            return "This task excludes " + person.name() + ".";
        }
        boolean named = (assignee == null && groupName == null)
                || person.name().equals(assignee)
                || (groupName != null && person.isIn().test(groupName));
        if (named) {
            return null;
        }
        String group = "the group '" + groupName + "'";
        return "This task is for "
                + (assignee == null ? group : groupName == null ? assignee : assignee + " or " + group) + ".";
    }

    /** Who else has claimed it, if anyone. */
    @Nullable
    String rivalOf(Person person) {
        return person.name().equals(claimedBy) ? null : claimedBy;
    }

    /** Refuses a person who may not claim or answer it now. */
    public void requireOpenTo(Person person) {
        String objection = objectionTo(person);
        if (objection != null) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, objection);
        }
        String rival = rivalOf(person);
        if (rival != null) {
            throw Refusal.conflict(rival + " has claimed this task. An operator can reassign it.");
        }
    }

    void claim(Person person) {
        claimedBy = person.name();
    }

    void reassign(@Nullable String user, @Nullable String group) {
        assignee = user == null ? null : Columns.storable(user);
        groupName = group == null ? null : Columns.storable(group);
        claimedBy = null;
    }

    public Map<String, @Nullable Object> toValue() {
        return Document.of("id", id.toString())
                .and("instance", instanceId.toString())
                .and("workflow", workflow)
                .and("step", step)
                .and("title", title)
                .and("group", groupName)
                .and("assignee", assignee)
                .and("exclude", List.of(excluded))
                .and("claimedBy", claimedBy)
                .and("with", ValueCodec.decode(details))
                .and("form", ValueCodec.decode(form))
                .and("createdAt", createdAt)
                .toMap();
    }
}
