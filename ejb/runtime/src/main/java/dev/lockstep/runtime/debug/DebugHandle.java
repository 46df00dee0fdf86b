package dev.lockstep.runtime.debug;

import org.jspecify.annotations.Nullable;

/**
 * Names a run, and who asks for it.
 *
 * @param ifRevision if given, a run that has moved on from that revision is refused
 */
public record DebugHandle(
        String id, String author, @Nullable Long ifRevision) {
    public DebugHandle(String id, String author) {
        this(id, author, null);
    }
}
