package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;

@Stateless
public class Unseen implements Misfits.Empty {
    @WorkflowStep("unseen")
    public void run() {}
}
