package dev.lockstep.runtime.engine;

import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine's answer to a caller.
 *
 * @param instance null for a message that has found no instance yet
 * @param view null when the request was only stored
 */
public record Result(
        Outcome.Kind kind,
        @Nullable InstanceId instance,
        @Nullable InstanceView view) {

    public Map<String, @Nullable Object> toValue() {
        return view != null
                ? view.toValue()
                : Document.of("stored", true)
                        .and("instanceId", instance == null ? null : instance.toString())
                        .toMap();
    }
}
