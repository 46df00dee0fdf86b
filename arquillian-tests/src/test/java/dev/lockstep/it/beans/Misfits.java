package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;

/** Step beans that must not be deployed. */
@Stateless
public class Misfits {

    @WorkflowStep("apart")
    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void apart() {}

    @WorkflowStep("twin")
    public void one() {}

    @WorkflowStep("twin")
    public void other() {}

    public interface Empty {}
}
