package dev.lockstep.runtime.instances;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Which steps an instance has been through. A long history is read a stretch at a time, and only once for as long as
 * the bean that holds this one lives.
 */
@Dependent
public class DoneSteps {
    private static final Set<String> PASSAGES = Set.of("step", "log", "state", "skipped");
    private static final int NEWEST = 1000;
    private static final int STRETCH = 10_000;
    private static final int REMEMBERED_STEPS = 100_000;

    /**
     * What the history has told so far.
     *
     * @param steps the id or path of each step that was begun, so also those that are live or have failed
     * @param complete false while the middle of a long history is unread; each call reads more of it
     */
    public record Found(Set<String> steps, boolean complete) {}

    private record Read(Set<String> steps, long through) {}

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
        Read before = Objects.requireNonNullElse(known.getIfPresent(id), new Read(Set.of(), 0));
        Set<String> steps = new HashSet<>(before.steps());
        long through = Math.min(size, before.through() + STRETCH);
        collect(history.between(id, before.through(), through), steps);
        if (through < size) {
            collect(history.between(id, Math.max(through, size - NEWEST), size), steps);
        }
        Read read = new Read(Set.copyOf(steps), through);
        known.put(id, read);
        return new Found(read.steps(), through >= size - NEWEST);
    }

    private static void collect(List<Entry> entries, Set<String> steps) {
        for (Entry entry : entries) {
            if (entry.type().equals("migrated")) {
                // An id means the same step in the new version. A path, which has an index, may mean any other.
                steps.removeIf(step -> step.contains("["));
            } else if (entry.step() != null && PASSAGES.contains(entry.type())) {
                steps.add(entry.step());
            }
        }
    }
}
