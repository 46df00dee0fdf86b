package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StateWriter} wrote, into an empty state. */
final class StateReader {
    private final SlotReader in;
    private final State state;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Waits.Waiter> waiters = new ArrayList<>();

    StateReader(SlotReader in, State state) {
        this.in = in;
        this.state = state;
    }

    void read() {
        long version = in.number();
        if (version != StateFormat.VERSION) {
            throw new BadValue("The instance's state is in format " + version + ", and this release reads up to format "
                    + StateFormat.VERSION + ". It is damaged, or was written by a newer release.");
        }
        state.status = in.oneOf(StateFormat.STATUSES);
        header();
        if (state.status.isEnded()) {
            state.root.variables = in.members();
            state.root.data = in.value();
        } else {
            live();
        }
        in.expectEnd();
    }

    private void header() {
        int mask = in.integer();
        if ((mask & StateFormat.LABELS) != 0) {
            Map<String, String> labels = new LinkedHashMap<>();
            in.members().forEach((name, value) -> labels.put(name, SlotReader.cast(String.class, value)));
            state.labels = Collections.unmodifiableMap(labels);
        }
        if ((mask & StateFormat.NEXT) != 0) {
            state.next = new Unit(
                    in.name(),
                    SlotReader.castOrNull(Duration.class, in.value()),
                    in.name(),
                    in.flag() ? in.oneOf(StateFormat.ISOLATIONS) : null);
        }
        state.fault = (mask & StateFormat.FAULT) != 0 ? Errors.fromValue(in.value()) : null;
        state.cause = (mask & StateFormat.CAUSE) != 0 ? Errors.fromValue(in.value()) : null;
        state.cancelling = (mask & StateFormat.CANCELLING) != 0;
        if ((mask & StateFormat.REPEATS) != 0) {
            state.repeats = new LinkedHashMap<>();
            for (long count = in.number(); count > 0; count--) {
                state.repeats.put(in.name(), in.integer());
            }
        }
    }

    private void live() {
        state.lastWait = in.number();
        state.lastKey = in.number();
        state.lastUndo = in.number();
        state.weight.estimate = in.number();
        frame(null, 0);
        state.frames = frames.size();
        for (long count = in.number(); count > 0; count--) {
            state.agenda.push(in.oneOf(frames));
        }
        waiters.sort(Comparator.comparingLong(waiter -> waiter.awaited().id()));
        waiters.forEach(waiter -> state.waits.add(waiter.frame(), waiter.awaited()));
    }

    private void frame(@Nullable Frame parent, int depth) {
        String path = in.name();
        int mask = in.integer();
        int version = (mask & StateFormat.OLD_VERSION) != 0 ? in.integer() : 0;
        Step step = state.step(version, path);
        boolean fits = step instanceof Handler
                ? parent != null
                : Objects.equals(step.site.parent(), parent == null ? null : parent.step.site.path());
        if (!fits || depth > Limits.ENVELOPE_NESTING) {
            throw SlotReader.damaged();
        }
        Frame frame = parent == null ? state.root : new Frame(step, parent);
        frames.add(frame);
        frame.version = version;
        fields(frame, mask);
        for (long count = (mask & StateFormat.CHILDREN) != 0 ? in.number() : 0; count > 0; count--) {
            frame(frame, depth + 1);
        }
    }

    private void fields(Frame frame, int mask) {
        frame.phase = (mask & StateFormat.PHASE) != 0 ? in.integer() : 0;
        frame.variables = (mask & StateFormat.VARIABLES) != 0 ? in.members() : null;
        for (long count = (mask & StateFormat.WAITS) != 0 ? in.number() : 0; count > 0; count--) {
            waiters.add(new Waits.Waiter(frame, WaitFormat.read(in, frame.label())));
        }
        frame.data = (mask & StateFormat.DATA) != 0 ? in.value() : null;
        if ((mask & StateFormat.COUNTERS) != 0) {
            frame.index = in.integer();
            frame.bound = in.integer();
        }
        frame.stage = Frame.Stage.ACTIVE;
        if ((mask & StateFormat.STAGE) != 0) {
            frame.stage = in.oneOf(StateFormat.STAGES);
            frame.fate = in.oneOf(StateFormat.FATES);
            frame.uninterrupted = in.flag();
        }
        if ((mask & StateFormat.TRIES) != 0) {
            frame.retries = in.integer();
            frame.doubts = in.integer();
            frame.key = SlotReader.castOrNull(String.class, in.value());
        }
        if ((mask & StateFormat.UNDOS) != 0) {
            UndoLog undos = in.undos();
            undos.sorted = in.flag();
            frame.undos = undos;
        }
    }
}
