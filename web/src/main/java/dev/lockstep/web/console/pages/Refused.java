package dev.lockstep.web.console.pages;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.web.api.Problems;
import java.util.Map;

/**
 * A form that comes back with what was typed, and with why it was not accepted.
 *
 * @param action which of the page's forms it was
 * @param problems by the name of the field that each is about
 */
public record Refused(String action, Form form, int status, String detail, Map<String, String> problems) {
    public static final Refused NONE = new Refused("", Form.EMPTY, 200, "", Map.of());

    /** Throws the failure on if it is the server's own fault. */
    public static Refused by(RuntimeException failure, String action, Form form) {
        Refusal refusal = Problems.refusal(failure);
        if (refusal == null) {
            throw failure;
        }
        return new Refused(action, form, refusal.kind().status(), refusal.getMessage(), Map.of());
    }

    public boolean is(String name) {
        return action.equals(name);
    }

    /** What a field of that form holds. */
    public String typed(String name, String field, String otherwise) {
        return is(name) ? form.text(field) : otherwise;
    }
}
