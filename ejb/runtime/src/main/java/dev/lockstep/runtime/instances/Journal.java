package dev.lockstep.runtime.instances;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The history entries that one turn adds to an instance. */
public final class Journal {
    final Instance instance;
    final List<Entry> entries = new ArrayList<>();

    public Journal(Instance instance) {
        this.instance = instance;
    }

    public List<Entry> entries() {
        return entries;
    }

    public void add(Instant at, String type, @Nullable String step, @Nullable String actor, @Nullable String message) {
        entries.add(new Entry(++instance.historySize, at, type, step, actor, message));
    }
}
