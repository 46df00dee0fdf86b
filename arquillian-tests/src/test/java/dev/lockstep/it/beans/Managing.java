package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;

@Stateless
@TransactionManagement(TransactionManagementType.BEAN)
public class Managing {
    @WorkflowStep("managing")
    public void run() {}
}
