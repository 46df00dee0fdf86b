package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables as one live step sees them. It is good until the execution goes on. */
public final class Scope {
    private final Run run;
    private final Frame frame;

    /** The innermost frame whose variables count. */
    private final Frame innermost;

    Scope(Run run, Frame frame) {
        this(run, frame, frame);
    }

    private Scope(Run run, Frame frame, Frame innermost) {
        this.run = run;
        this.frame = frame;
        this.innermost = innermost;
    }

    /** The step's own {@code vars} hide nothing until they are made. */
    static Scope before(Run run, Frame frame) {
        return new Scope(run, frame, frame.variables == null ? frame.parent() : frame);
    }

    public Site site() {
        return frame.step.site;
    }

    /** What errors and the history call the step. */
    public String label() {
        return frame.label();
    }

    /** What the step is inside of. */
    public Step.Enclosure enclosure() {
        return run.enclosure();
    }

    /** What expressions see as {@code instance}. */
    public Map<String, @Nullable Object> instance() {
        return run.instance();
    }

    /** The outermost first, without those that an inner one hides. */
    public Map<String, @Nullable Object> variables() {
        Map<String, @Nullable Object> visible = new LinkedHashMap<>();
        for (Frame at : outermostFirst()) {
            if (at.variables != null) {
                visible.putAll(at.variables);
            }
        }
        return visible;
    }

    /**
     * Gives variables new values.
     *
     * @throws BadValue for an unknown variable; nothing is changed then
     */
    public void assign(Map<String, @Nullable Object> values) {
        Map<String, Frame> owners = new HashMap<>();
        for (Frame at : outermostFirst()) {
            at.step.extras.vars().keySet().forEach(name -> owners.put(name, at));
            if (at.variables != null) {
                at.variables.keySet().forEach(name -> owners.put(name, at));
            }
        }
        for (String name : values.keySet()) {
            if (!owners.containsKey(name)) {
                throw new BadValue("There is no variable " + Values.quote(name) + " at " + frame.label() + "."
                        + Spelling.suggest(name, owners.keySet()));
            }
        }
        Values.map(values).forEach((name, value) -> {
            run.state.weight.add(value);
            Objects.requireNonNull(owners.get(name)).declare(name, value);
        });
    }

    /** An undo or a confirm sees only its copy of the variables. */
    private Deque<Frame> outermostFirst() {
        Deque<Frame> frames = new ArrayDeque<>();
        for (Frame at = innermost; at != null; at = at.step instanceof Handler ? null : at.parent) {
            frames.push(at);
        }
        return frames;
    }
}
