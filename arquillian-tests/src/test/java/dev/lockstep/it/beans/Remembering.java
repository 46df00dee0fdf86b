package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateful;

@Stateful
public class Remembering {
    @WorkflowStep("remembering")
    public void run() {}
}
