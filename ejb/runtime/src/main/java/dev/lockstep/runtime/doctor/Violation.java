package dev.lockstep.runtime.doctor;

import dev.lockstep.runtime.storage.Document;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record Violation(String invariant, @Nullable String instance, String message) {
    /** Of each kind, no more are reported. */
    static final int MOST = 100;

    Map<String, @Nullable Object> toValue() {
        return Document.of("invariant", invariant)
                .and("instance", instance)
                .and("message", message)
                .toMap();
    }
}
