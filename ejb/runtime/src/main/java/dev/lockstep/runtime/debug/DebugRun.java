package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.interpreter.SavedState;
import dev.lockstep.core.language.Definition;
import dev.lockstep.runtime.instances.InstanceId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A debugging run as it is stored. */
record DebugRun(InstanceId id, String author, long revision, Instant expiresAt, Setup setup, Progress progress) {
    /** What never changes. The input has been admitted. */
    record Setup(
            String source,
            String workflow,
            Map<String, @Nullable Object> input,
            @Nullable String key,
            boolean live,
            Duration timeLimit) {}

    /**
     * @param tape what has happened since the checkpoint
     * @param stop where the tape ends, if that is at a stop
     */
    record Progress(
            Checkpoint checkpoint,
            List<Tape.Entry> tape,
            List<DebugEvent> events,
            List<String> breakpoints,
            @Nullable DebugStop stop) {}

    /**
     * The run's last commit.
     *
     * @param state empty before the first
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Checkpoint(byte[] state, Map<String, byte[]> parts, Instant now) {
        Checkpoint after(SavedState saved, Instant time) {
            Map<String, byte[]> kept = new HashMap<>(parts);
            kept.keySet().removeAll(saved.dropped());
            kept.putAll(saved.added());
            return new Checkpoint(saved.state(), kept, time);
        }
    }

    Identity identity() {
        return new Identity(id.toString(), setup.key(), author);
    }

    Execution execution(Definition definition) {
        Checkpoint from = progress.checkpoint();
        return from.state().length == 0
                ? Execution.start(definition, setup.input(), identity())
                : Execution.load(
                        definition,
                        from.state(),
                        name -> Objects.requireNonNull(from.parts().get(name)),
                        identity());
    }

    DebugView view(@Nullable String notice) {
        return view(progress.stop(), notice);
    }

    DebugView view(@Nullable DebugStop stop, @Nullable String notice) {
        return new DebugView(
                id.toString(),
                revision,
                setup.workflow(),
                setup.live(),
                expiresAt,
                progress.breakpoints(),
                stop,
                progress.events(),
                notice);
    }
}
