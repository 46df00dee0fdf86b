package dev.lockstep.it.debug;

import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;

/** Only one test calls it, so the server has made no instance of it before. */
@Stateless
public class Newcomer {
    @WorkflowStep("meddleFirst")
    public String greet() {
        return "made";
    }
}
