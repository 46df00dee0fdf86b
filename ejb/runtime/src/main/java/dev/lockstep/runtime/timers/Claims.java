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
    /** Stands for a reason that no revision shows, such as a notice. */
    static final long ANY_REVISION = Long.MAX_VALUE;

    private static final long UNASKED = -1;

    /** For each, the latest revision at which someone else has found it due meanwhile. */
    private final ConcurrentMap<InstanceId, Long> claimed = new ConcurrentHashMap<>();

    public boolean claim(InstanceId id) {
        return claim(id, ANY_REVISION);
    }

    boolean claim(InstanceId id, long revision) {
        return claimed.merge(id, UNASKED, (before, ignored) -> Math.max(before, revision)) == UNASKED;
    }

    /** Yields whether the instance was asked for at a later revision than its holder saw, and so may have more to do. */
    boolean release(InstanceId id, long seen) {
        Long asked = claimed.remove(id);
        return asked != null && asked > seen;
    }

    int size() {
        return claimed.size();
    }
}
