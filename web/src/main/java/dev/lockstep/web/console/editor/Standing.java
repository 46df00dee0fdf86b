package dev.lockstep.web.console.editor;

import dev.lockstep.core.language.Outline;
import dev.lockstep.runtime.debug.DebugEvent;
import dev.lockstep.runtime.debug.DebugStop;
import dev.lockstep.runtime.debug.DebugView;
import dev.lockstep.web.console.diagram.Diagram;
import dev.lockstep.web.console.diagram.Marks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a run stands in its text and its diagram.
 *
 * @param line 0 when it is at no step that is written
 */
public record Standing(int line, String diagram) {
    private static final Set<String> EFFECTS =
            Set.of("create", "update", "delete", "sql", "send", "signal", "call", "run");

    static Standing of(DebugView run, Outline outline) {
        DebugStop stop = run.stop();
        String path = stop == null ? null : stop.path();
        if (stop == null || path == null) {
            return new Standing(0, Diagram.svg(outline, Marks.NONE));
        }
        Set<String> current = new HashSet<>(Set.of(path));
        if (stop.status().equals("waiting")) {
            Awaited.all(stop).forEach(awaited -> current.add(awaited.text("step")));
        }
        Set<String> failed = stop.status().equals("faulted") ? Set.of(path) : Set.of();
        int line = outline.all()
                .filter(step -> path.equals(step.path()) || path.startsWith(step.path() + "."))
                .mapToInt(Outline::line)
                .reduce(0, (outer, inner) -> inner);
        return new Standing(line, Diagram.svg(outline, new Marks(Set.of(), current, failed, Set.of())));
    }

    /** The paths of the steps that begin at these places, each written {@code LINE:COLUMN}. */
    static List<String> stepsAt(Outline outline, String places) {
        Set<String> wanted = Set.copyOf(List.of(places.split(" ", -1)));
        return outline.all()
                .filter(step -> step.isStep() && wanted.contains(step.line() + ":" + step.column()))
                .map(Outline::path)
                .toList();
    }

    /** What became of a write or a send; empty for any other event. */
    public static String fate(DebugEvent event, boolean live) {
        if (event.fate() == DebugEvent.Fate.LOST) {
            return "failed with its transaction";
        }
        if (event.type().equals("request")) {
            return "not sent";
        }
        if (event.type().equals("child")) {
            return "not started";
        }
        if (!EFFECTS.contains(event.type())) {
            return "";
        }
        return !live ? "rolled back" : event.fate() == DebugEvent.Fate.PENDING ? "not committed yet" : "committed";
    }
}
