package dev.lockstep.testkit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One line of an instance's history. */
public record HistoryEntry(
        Instant at,
        String type,
        @Nullable String step,
        @Nullable String message) {

    @Override
    public String toString() {
        return at + " " + type + (step == null ? "" : " " + step) + (message == null ? "" : ": " + message);
    }
}
