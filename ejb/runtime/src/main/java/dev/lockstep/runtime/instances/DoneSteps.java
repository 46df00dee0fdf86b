package dev.lockstep.runtime.instances;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Which steps an instance has been through. A long history is read a stretch at a time, and only once for as long as
 * the bean that holds this one lives.
 */
@Dependent
public class DoneSteps {
    private static final int NEWEST = 1000;
    private static final int STRETCH = 10_000;
    private static final int REMEMBERED_STEPS = 100_000;

    /**
     * What the history has told so far.
     *
     * @param trails by the id or path of each step that it names
     * @param complete false while the middle of a long history is unread; each call reads more of it
     */
    public record Found(Map<String, Trail> trails, boolean complete) {
        public Set<String> steps() {
            return trails.keySet();
        }
    }

    private record Read(Map<String, Trail> steps, long through) {}

    private final Cache<InstanceId, Read> known = CacheBuilder.newBuilder()
            .maximumWeight(REMEMBERED_STEPS)
            .weigher((InstanceId id, Read read) -> 1 + read.steps().size())
            .build();

    private final History history;

    @Inject
    DoneSteps(History history) {
        this.history = history;
    }

    public Found of(Instance instance) {
        InstanceId id = instance.id();
        long size = instance.historySize;
        Read before = Objects.requireNonNullElse(known.getIfPresent(id), new Read(Map.of(), 0));
        Map<String, Trail> steps = new HashMap<>(before.steps());
        long through = Math.min(size, before.through() + STRETCH);
        Trail.collect(history.between(id, before.through(), through), steps);
        if (through < size) {
            Trail.collect(history.between(id, Math.max(through, size - NEWEST), size), steps);
        }
        Read read = new Read(Map.copyOf(steps), through);
        known.put(id, read);
        return new Found(read.steps(), through >= size - NEWEST);
    }
}
