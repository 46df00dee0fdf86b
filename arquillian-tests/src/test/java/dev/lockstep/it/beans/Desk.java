package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import dev.lockstep.api.Workflows;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

@Stateless
public class Desk {
    @Inject
    Workflows workflows;

    @PersistenceContext
    EntityManager em;

    @Resource
    SessionContext session;

    public String call(String workflow, String key, String what, String ending) {
        String outcome = Callers.attempt(workflows, workflow, key, what);
        em.persist(Note.of(key, what, what));
        if (ending.equals("rollback")) {
            session.setRollbackOnly();
        }
        return outcome;
    }

    @WorkflowStep("startFromStep")
    public String startFromStep(String workflow, String key) {
        return Callers.attempt(workflows, workflow, key, "start");
    }
}
