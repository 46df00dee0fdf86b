package dev.lockstep.runtime.timers;

import dev.lockstep.runtime.instances.InstanceId;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * The instances that threads of this node are carrying on. This only saves effort: the row's lock and revision are
 * what keep two writers apart.
 */
@ApplicationScoped
public class Claims {
    /** For each, whether someone else asked for it meanwhile. */
    private final ConcurrentMap<InstanceId, Boolean> claimed = new ConcurrentHashMap<>();

    public boolean claim(InstanceId id) {
        return !claimed.merge(id, false, (before, ignored) -> true);
    }

    /** Yields whether the instance was asked for while it was claimed, and so may have more to do. */
    public boolean release(InstanceId id) {
        return Boolean.TRUE.equals(claimed.remove(id));
    }

    int size() {
        return claimed.size();
    }
}
