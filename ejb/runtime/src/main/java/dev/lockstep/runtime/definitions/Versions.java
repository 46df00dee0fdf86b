package dev.lockstep.runtime.definitions;

import dev.lockstep.runtime.storage.Page;
import jakarta.ejb.Stateless;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.List;

/** Who deployed what, and when. It reads no source, since each may be a megabyte. */
@Stateless
public class Versions {
    /** Hibernate finds no constructor that takes an {@code int}. */
    public record Version(String workflow, Integer number, Instant deployedAt, String deployedBy) {}

    @PersistenceContext
    EntityManager entities;

    /** The newest first. */
    public Page<Version> of(String workflow, Page.Request page) {
        return page.cut(
                entities.createQuery("""
                                select v.workflow, v.version, v.deployedAt, v.deployedBy from WorkflowVersion v
                                where v.workflow = :workflow and v.version < :before order by v.version desc
                                """, Version.class)
                        .setParameter("workflow", workflow)
                        .setParameter("before", page.after() == null ? Integer.MAX_VALUE : (int) page.afterNumber())
                        .setMaxResults(page.limit() + 1)
                        .getResultList(),
                Version::number);
    }

    /** Of those among these workflows that exist. */
    public List<Version> newest(List<String> workflows) {
        return entities.createQuery("""
                        select v.workflow, v.version, v.deployedAt, v.deployedBy
                        from Workflow w join WorkflowVersion v on v.workflow = w.name and v.version = w.version
                        where w.name in :workflows
                        """, Version.class)
                .setParameter("workflows", workflows)
                .getResultList();
    }
}
