package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Singleton;

@Singleton
public class Loaders {
    @WorkflowStep("seesOwnClasses")
    public boolean seesOwnClasses() {
        return Thread.currentThread().getContextClassLoader().equals(Loaders.class.getClassLoader());
    }
}
