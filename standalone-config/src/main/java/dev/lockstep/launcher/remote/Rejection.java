package dev.lockstep.launcher.remote;

import java.util.Map;

/** The server said no, with a problem document. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Answer answer;

    Rejection(Answer answer, String advice) {
        super(explain(answer) + advice);
        this.answer = answer;
    }

    public Map<?, ?> problem() {
        return answer.members();
    }

    private static String explain(Answer problem) {
        String detail = problem.text("detail");
        String instance = problem.text("instanceId");
        return (detail.isEmpty() ? "The server answered " + problem.status() + "." : detail)
                + (detail.contains(instance) ? "" : " The instance is " + instance + ".");
    }
}
