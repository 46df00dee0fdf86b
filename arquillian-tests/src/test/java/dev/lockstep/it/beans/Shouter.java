package dev.lockstep.it.beans;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;

@Stateless
public class Shouter implements Notes.Transform<String> {
    @Override
    @WorkflowStep("shout")
    public String apply(String value) {
        return value + "!";
    }
}
