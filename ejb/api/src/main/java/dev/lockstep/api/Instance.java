package dev.lockstep.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance as it stood when a call returned.
 *
 * @param output null until it has completed
 * @param error why it is faulted or was cancelled, if by an error
 */
public record Instance(
        String id,
        String workflow,
        @Nullable String key,
        Status status,
        @Nullable Map<String, @Nullable Object> output,
        @Nullable Failure error) {

    public enum Status {
        RUNNING,
        WAITING,
        SUSPENDED,
        FAULTED,
        COMPLETED,
        CANCELLED,
        TERMINATED
    }

    public record Failure(
            String type,
            String message,
            @Nullable Object data,
            @Nullable String step) {}
}
