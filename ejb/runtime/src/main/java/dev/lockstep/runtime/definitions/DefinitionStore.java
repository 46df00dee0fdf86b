package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.node.EngineClock;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Entities;
import dev.lockstep.runtime.storage.Page;
import jakarta.ejb.Stateless;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.Objects;

/** The stored workflows and their versions. */
@Stateless
public class DefinitionStore {
    public record Stored(Workflow workflow, boolean changed) {}

    @PersistenceContext
    EntityManager entities;

    @Inject
    Database database;

    @Inject
    Definitions definitions;

    @Inject
    EngineClock clock;

    @Inject
    Event<Changed> changes;

    public Stored store(Definition definition, String actor) {
        String name = definition.name();
        lock(name);
        Workflow workflow = Entities.find(entities, Workflow.class, name);
        if (workflow == null) {
            workflow = new Workflow(name);
            entities.persist(workflow);
        } else if (lines(version(name, workflow.version()).source()).equals(lines(definition.source()))) {
            // Observers hear of it all the same, so that deploying again puts back a queue or trigger that was removed.
            changes.fire(new Changed(new Deployed(definition, workflow.version()), workflow.isActive()));
            return new Stored(workflow, false);
        }
        workflow.advance();
        entities.persist(new WorkflowVersion(workflow, definition.source(), clock.now(), actor));
        changes.fire(new Changed(new Deployed(definition, workflow.version()), workflow.isActive()));
        return new Stored(workflow, true);
    }

    public Workflow setActive(String name, boolean active) {
        lock(name);
        Workflow workflow = workflow(name);
        if (workflow.isActive() != active) {
            workflow.setActive(active);
            changes.fire(new Changed(definitions.version(name, workflow.version()), active));
        }
        return workflow;
    }

    public Workflow workflow(String name) {
        definitions.requireKnown(name);
        return Objects.requireNonNull(Entities.find(entities, Workflow.class, name));
    }

    public WorkflowVersion version(String name, int version) {
        definitions.requireKnown(name);
        WorkflowVersion found = Entities.find(entities, WorkflowVersion.class, new WorkflowVersion.Key(name, version));
        if (found == null) {
            throw Refusal.notFound("Workflow '" + name + "' has no version " + version + ".");
        }
        return found;
    }

    public Page<Workflow> list(Page.Request page) {
        return page.cut(
                entities.createQuery("select w from Workflow w where w.name > :after order by w.name", Workflow.class)
                        .setParameter("after", Columns.storable(Objects.requireNonNullElse(page.after(), "")))
                        .setMaxResults(page.limit() + 1)
                        .getResultList(),
                Workflow::name);
    }

    /** By name, since a first deployment has no row to lock. */
    private void lock(String name) {
        database.lock("workflow:" + name);
    }

    /** The same file saved on another system is no new version. */
    private static List<String> lines(String source) {
        return source.replace("\uFEFF", "").stripTrailing().lines().toList();
    }
}
