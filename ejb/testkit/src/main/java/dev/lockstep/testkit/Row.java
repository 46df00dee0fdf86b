package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.SavedState;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.interpreter.Wait;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is stored for one instance. */
final class Row {
    final Identity identity;
    final String workflow;
    final @Nullable Row parent;
    final TestInstance view;
    final List<HistoryEntry> history = new ArrayList<>();
    final Map<Long, Message> inbox = new TreeMap<>();

    /** The waits that the interpreter has opened and not closed, by id. */
    final Map<Long, Wait> waits = new TreeMap<>();

    final Map<String, byte[]> parts = new HashMap<>();
    byte[] state = new byte[0];
    int version;

    /** As the interpreter left it, or {@code TERMINATED} by an operator. */
    Status progress = Status.RUNNING;

    boolean suspended;

    /** A turn was rolled back, so the next ones commit one unit at a time. */
    boolean careful;

    @Nullable
    Instant dueAt;

    Row(World world, Identity identity, String workflow, int version, @Nullable Row parent) {
        this.identity = identity;
        this.workflow = workflow;
        this.version = version;
        this.parent = parent;
        this.view = new TestInstance(world, this);
    }

    Status status() {
        return suspended && !progress.isEnded() ? Status.SUSPENDED : progress;
    }

    void store(SavedState saved) {
        state = saved.state();
        saved.dropped().forEach(parts::remove);
        parts.putAll(saved.added());
    }

    byte[] part(String name) {
        return Objects.requireNonNull(
                parts.get(name), () -> "The state of " + this + " refers to a lost part, " + name);
    }

    @Override
    public String toString() {
        return "instance " + (identity.key() == null ? identity.id() : "'" + identity.key() + "'") + " of " + workflow;
    }
}
