package dev.lockstep.runtime.instances;

import java.util.List;
import java.util.Map;

/** What a history says of one step: the {@code seq} of the newest entry of each sort, or 0 if there is none. */
public record Trail(long begun, long answered, long failed, long skipped) {
    public static final Trail NONE = new Trail(0, 0, 0, 0);

    /** Adds to the trails, which go by a step's id or path. Entries that are read twice count once. */
    public static void collect(List<Entry> entries, Map<String, Trail> trails) {
        for (Entry entry : entries) {
            Trail trail = switch (entry.type()) {
                case "step", "log", "state" -> new Trail(entry.seq(), 0, 0, 0);
                case "received" -> new Trail(0, entry.seq(), 0, 0);
                case "error", "faulted" -> new Trail(0, 0, entry.seq(), 0);
                case "skipped" -> new Trail(0, 0, 0, entry.seq());
                default -> NONE;
            };
            if (entry.type().equals("migrated")) {
                // An id means the same step in the new version. A path, which has an index, may mean any other.
                trails.keySet().removeIf(step -> step.contains("["));
            } else if (entry.step() != null && trail.newest() > 0) {
                trails.merge(entry.step(), trail, Trail::and);
            }
        }
    }

    public Trail and(Trail other) {
        return new Trail(
                Math.max(begun, other.begun),
                Math.max(answered, other.answered),
                Math.max(failed, other.failed),
                Math.max(skipped, other.skipped));
    }

    public long newest() {
        return Math.max(Math.max(begun, answered), Math.max(failed, skipped));
    }
}
