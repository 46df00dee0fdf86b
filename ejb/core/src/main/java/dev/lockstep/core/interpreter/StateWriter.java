package dev.lockstep.core.interpreter;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a state, as {@link StateFormat} lays it out. */
final class StateWriter {
    private final SlotWriter out;
    private final State state;

    StateWriter(SlotWriter out, State state) {
        this.out = out;
        this.state = state;
    }

    void write() {
        out.number(StateFormat.VERSION);
        out.number(StateFormat.STATUSES.indexOf(state.status));
        header();
        if (state.status.isEnded()) {
            out.members(state.root.variables == null ? Map.of() : state.root.variables);
            out.value(state.root.data);
            return;
        }
        out.number(state.lastWait);
        out.number(state.lastKey);
        out.number(state.lastUndo);
        out.number(state.weight.estimate);
        List<Frame> frames = state.root.tree();
        Map<Frame, Integer> scheduled = new HashMap<>();
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            frame(frame);
            if (frame.scheduled) {
                scheduled.put(frame, i);
            }
        }
        out.number(scheduled.size());
        state.agenda.bottomFirst().forEach(frame -> out.number(Objects.requireNonNull(scheduled.get(frame))));
    }

    private void header() {
        boolean live = !state.status.isEnded();
        boolean repeats = live && !state.repeats.isEmpty();
        out.number(bit(StateFormat.LABELS, !state.labels.isEmpty())
                | bit(StateFormat.NEXT, state.next != null)
                | bit(StateFormat.FAULT, state.fault != null)
                | bit(StateFormat.CAUSE, state.cause != null)
                | bit(StateFormat.CANCELLING, live && state.cancelling)
                | bit(StateFormat.REPEATS, repeats));
        if (!state.labels.isEmpty()) {
            out.members(state.labels);
        }
        Unit next = state.next;
        if (next != null) {
            out.name(next.step());
            out.value(next.timeout());
            out.name(next.timeoutError());
            out.flag(next.isolation() != null);
            if (next.isolation() != null) {
                out.number(StateFormat.ISOLATIONS.indexOf(next.isolation()));
            }
        }
        error(state.fault);
        error(state.cause);
        if (repeats) {
            out.number(state.repeats.size());
            state.repeats.forEach((key, count) -> {
                out.name(key);
                out.number(count);
            });
        }
    }

    private void error(@Nullable WorkflowError error) {
        if (error != null) {
            out.value(Errors.toValue(error));
        }
    }

    private void frame(Frame frame) {
        UndoLog undos = frame.undos == null || frame.undos.isEmpty() ? null : frame.undos;
        boolean counts = frame.index != 0 || frame.bound != 0;
        boolean staged = frame.stage != Frame.Stage.ACTIVE || frame.uninterrupted;
        boolean tried = frame.retries != 0 || frame.doubts != 0 || frame.key != null;
        out.name(frame.step.site.path());
        out.number(bit(StateFormat.PHASE, frame.phase != 0)
                | bit(StateFormat.VARIABLES, frame.variables != null)
                | bit(StateFormat.CHILDREN, frame.children != 0)
                | bit(StateFormat.WAITS, !frame.waits.isEmpty())
                | bit(StateFormat.DATA, frame.data != null)
                | bit(StateFormat.COUNTERS, counts)
                | bit(StateFormat.STAGE, staged)
                | bit(StateFormat.TRIES, tried)
                | bit(StateFormat.UNDOS, undos != null)
                | bit(StateFormat.OLD_VERSION, frame.version != 0));
        if (frame.version != 0) {
            out.number(frame.version);
        }
        if (frame.phase != 0) {
            out.number(frame.phase);
        }
        if (frame.variables != null) {
            out.members(frame.variables);
        }
        if (!frame.waits.isEmpty()) {
            out.number(frame.waits.size());
            frame.waits.forEach(wait -> WaitFormat.write(out, wait));
        }
        if (frame.data != null) {
            out.value(frame.data);
        }
        if (counts) {
            out.number(frame.index);
            out.number(frame.bound);
        }
        if (staged) {
            out.number(StateFormat.STAGES.indexOf(frame.stage));
            out.number(StateFormat.FATES.indexOf(frame.fate));
            out.flag(frame.uninterrupted);
        }
        if (tried) {
            out.number(frame.retries);
            out.number(frame.doubts);
            out.value(frame.key);
        }
        if (undos != null) {
            out.undos(undos.sealed, undos.newest);
            out.flag(undos.sorted);
        }
        if (frame.children != 0) {
            out.number(frame.children);
        }
    }

    private static int bit(int bit, boolean set) {
        return set ? bit : 0;
    }
}
