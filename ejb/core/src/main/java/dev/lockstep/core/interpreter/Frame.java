package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One live execution of a step. */
public final class Frame {
    /** The phase of a frame whose wait has just ended. Its {@link #data} is the answer. */
    public static final int ANSWERED = -1;

    /** How far the step has come, from 0. The numbers are stored, so a step never gives one a new meaning. */
    public int phase;

    /** The step's own counter. */
    public int index;

    /** What the step's counter, or its number of children, may reach. */
    public int bound;

    /** The step's own value. */
    public @Nullable Object data;

    /** How many tries of work that cannot be rolled back have begun and are not known to have failed. */
    public int doubts;

    Step step;
    final @Nullable Frame parent;
    Stage stage = Stage.NEW;
    Fate fate = Fate.CANCEL;

    /** It was not interrupted, since it never began or it is itself the cause, so its onCancel does not run. */
    boolean uninterrupted;

    int retries;

    /** The older version whose code it runs, or 0. */
    int version;

    /** The idempotency key, without the instance's id. */
    @Nullable
    String key;

    @Nullable
    Map<String, @Nullable Object> variables;

    @Nullable
    UndoLog undos;

    List<Wait> waits = List.of();

    // Children and the agenda are linked through the frames, so that one among thousands leaves either at once.
    int children;

    @Nullable
    Frame first, last, before, after, above, below;

    boolean scheduled;

    Frame(Step step, @Nullable Frame parent) {
        this.step = step;
        this.parent = parent;
        if (parent != null) {
            version = parent.version;
            before = parent.last;
            if (before == null) {
                parent.first = this;
            } else {
                before.after = this;
            }
            parent.last = this;
            parent.children++;
        }
    }

    public Step step() {
        return step;
    }

    public String label() {
        return step.label(this);
    }

    public Frame parent() {
        return Objects.requireNonNull(parent);
    }

    public int childCount() {
        return children;
    }

    public List<Frame> children() {
        List<Frame> all = new ArrayList<>(children);
        for (Frame child = first; child != null; child = child.after) {
            all.add(child);
        }
        return all;
    }

    public List<Wait> waits() {
        return waits;
    }

    /** The nearest frame above this one whose step is of that class. */
    public Frame enclosing(Class<? extends Step> kind) {
        Frame frame = parent();
        while (!kind.isInstance(frame.step)) {
            frame = frame.parent();
        }
        return frame;
    }

    /** Makes a variable of this frame. */
    public void declare(String name, @Nullable Object value) {
        if (variables == null) {
            variables = new LinkedHashMap<>();
        }
        variables.put(name, value);
    }

    public @Nullable Object variable(String name) {
        return scopeOf(name).get(name);
    }

    /** Whether it has started, and has been neither cancelled nor set aside for a retry. */
    public boolean isActive() {
        return stage == Stage.ACTIVE;
    }

    boolean holds(String name) {
        return variables != null && variables.containsKey(name);
    }

    /** The variables of the nearest frame that has one of this name. */
    Map<String, @Nullable Object> scopeOf(String name) {
        for (Frame frame = this; frame != null; frame = frame.parent) {
            if (frame.variables != null && frame.variables.containsKey(name)) {
                return frame.variables;
            }
        }
        throw new BadValue("The variable '" + name + "' has no value yet.");
    }

    boolean isCleaningUp() {
        return stage == Stage.PARTING || step.isCleaningUp(this);
    }

    boolean isEnding() {
        return stage == Stage.UNWINDING || stage == Stage.PARTING;
    }

    /** Whether nothing of the step is under way, so that it could start from its top. */
    boolean isUnbegun() {
        return stage == Stage.NEW || (stage == Stage.ACTIVE && phase == 0 && first == null && waits.isEmpty());
    }

    /** This frame and all beneath it, parents first. */
    List<Frame> tree() {
        List<Frame> all = new ArrayList<>();
        addTo(all);
        return all;
    }

    // A definition's limit on nesting bounds the depth.
    private void addTo(List<Frame> all) {
        all.add(this);
        for (Frame child = first; child != null; child = child.after) {
            child.addTo(all);
        }
    }

    /** Makes ready for another try. The key, the doubts and the undos belong to all tries. */
    void restart() {
        stage = Stage.NEW;
        fate = Fate.CANCEL;
        uninterrupted = false;
        phase = 0;
        index = 0;
        bound = 0;
        data = null;
        variables = null;
    }

    /** Goes on to the next step of a list, in the same place among its siblings. */
    void become(Step following) {
        restart();
        step = following;
        retries = 0;
        doubts = 0;
        key = null;
        undos = null;
    }

    void detach() {
        Frame owner = parent();
        if (before == null) {
            owner.first = after;
        } else {
            before.after = after;
        }
        if (after == null) {
            owner.last = before;
        } else {
            after.before = before;
        }
        owner.children--;
    }

    enum Stage {
        NEW,
        ACTIVE,
        /** Cancelled: its children end, and then its own clean-up runs. */
        UNWINDING,
        /** Its onCancel is running. */
        PARTING,
        /** Waiting to be tried again. */
        BACKOFF
    }

    /** What follows unwinding. */
    enum Fate {
        CANCEL,
        RETRY,
        SKIP
    }
}
