package dev.lockstep.core.interpreter;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records undos, and starts them. */
final class Undoing {
    private Undoing() {}

    /** Hands the undos that an ending frame kept, and then its own, to the frame that collects them. */
    static void leave(State state, Frame frame, boolean completed) {
        UndoLog kept = frame.undos;
        frame.undos = null;
        if (kept != null && !kept.isEmpty() && !(frame.step instanceof Handler)) {
            Frame collector = collector(frame);
            if (collector.undos == null || collector.undos.isEmpty()) {
                collector.undos = kept;
            } else {
                kept.all().forEach(collector.undos::add);
            }
        }
        Extras extras = frame.step.extras;
        boolean due = completed
                ? extras.undo() != null || extras.confirm() != null
                : extras.undo() != null && frame.doubts > 0 && extras.undoesUnknown();
        frame.doubts = 0;
        if (due) {
            record(state, frame, completed);
        }
    }

    private static void record(State state, Frame frame, boolean completed) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (Frame scope = frame; scope != null; scope = scope.parent) {
            for (String name : frame.step.extras.copied()) {
                if (scope.variables != null && scope.variables.containsKey(name) && !copy.containsKey(name)) {
                    copy.put(name, scope.variables.get(name));
                }
            }
        }
        if (frame.step.extras.seesKey()) {
            copy.put(Extras.IDEMPOTENCY_KEY, state.idempotencyKey(state.keyOf(frame)));
        }
        Undo undo = new Undo(++state.lastUndo, frame.version, frame.step.site.path(), completed, copy);
        state.weight.add(undo);
        Frame collector = collector(frame);
        if (collector.undos == null) {
            collector.undos = new UndoLog();
        }
        collector.undos.add(undo);
    }

    private static Frame collector(Frame frame) {
        Frame collector = frame.parent();
        while (!collector.step.collectsUndos(collector)) {
            collector = collector.parent();
        }
        return collector;
    }

    /** Takes the keeper's newest undo or confirm, and starts it beneath the parent. False when none is left. */
    static boolean startNewest(State state, Frame keeper, Frame parent, boolean confirming) {
        UndoLog log = keeper.undos;
        if (log == null) {
            return false;
        }
        for (Undo undo = log.takeNewest(); undo != null; undo = log.takeNewest()) {
            Extras extras = state.step(undo.version(), undo.path()).extras;
            Step handler = confirming ? extras.confirm() : extras.undo();
            if (handler != null && (undo.completed() || !confirming)) {
                Frame frame = state.start(handler, parent);
                frame.version = undo.version();
                frame.variables = new LinkedHashMap<>(undo.variables());
                return true;
            }
        }
        return false;
    }
}
