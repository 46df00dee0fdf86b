package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Errors;
import dev.lockstep.runtime.storage.Document;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A debugging run as its author sees it.
 *
 * @param stop null when a live run was cut off between two stops; a step goes on from there
 * @param events the latest, oldest first
 * @param notice why the call did not do all that was asked, or what has changed since the last one
 */
public record DebugView(
        String id,
        long revision,
        String workflow,
        boolean live,
        Instant expiresAt,
        List<String> breakpoints,
        @Nullable DebugStop stop,
        List<DebugEvent> events,
        @Nullable String notice) {

    /** {@code running}, or else the stop's. */
    public String status() {
        return stop == null ? "running" : stop.status();
    }

    public Map<String, @Nullable Object> toValue() {
        Document view = Document.of("id", id)
                .and("revision", revision)
                .and("workflow", workflow)
                .and("live", live)
                .and("status", status())
                .and("notice", notice);
        if (stop != null) {
            view.and("step", stop.step())
                    .and("path", stop.path())
                    .and("kind", stop.kind())
                    .and("inTransaction", stop.inTransaction())
                    .and("variables", stop.variables())
                    .and("now", stop.now())
                    .and("waitingFor", stop.waitingFor())
                    .and("error", stop.error() == null ? null : Errors.toValue(stop.error()))
                    .and("output", stop.output());
        }
        return view.and("breakpoints", breakpoints)
                .and("events", events.stream().map(DebugEvent::toValue).toList())
                .and("expiresAt", expiresAt)
                .toMap();
    }
}
