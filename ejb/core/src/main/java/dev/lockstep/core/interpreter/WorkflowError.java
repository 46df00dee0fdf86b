package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/**
 * An error as a workflow sees it.
 *
 * @param step null until the interpreter raises the error at a step
 */
public record WorkflowError(
        String type,
        String message,
        @Nullable Object data,
        @Nullable String step) {

    public static WorkflowError of(String type, String message) {
        return new WorkflowError(type, message, null, null);
    }
}
