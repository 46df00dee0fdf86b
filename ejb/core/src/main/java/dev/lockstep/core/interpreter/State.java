package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that an instance is between two turns. */
final class State {
    private static final Pattern UNSAFE_IN_HEADER = Pattern.compile("[^\\w.\\[\\]-]");

    Definition definition;
    IntFunction<Definition> versions;
    final Identity who;
    final Frame root;
    final Agenda agenda = new Agenda();
    final Waits waits = new Waits();
    final Weight weight = new Weight(this);

    Status status = Status.RUNNING;
    boolean cancelling;

    /** Why it is faulted. The frame that failed is on top of the agenda. */
    @Nullable
    WorkflowError fault;

    /** The error over which it was cancelled. */
    @Nullable
    WorkflowError cause;

    /** What the frame on top of the agenda is about to begin. */
    @Nullable
    Unit next;

    Map<String, String> labels = Map.of();

    /** How often a long computation has recorded each entry. Kept only while it yields from turn to turn. */
    Map<String, Integer> repeats = Map.of();

    long lastWait;
    long lastKey;
    long lastUndo;
    int frames = 1;

    State(Definition definition, IntFunction<Definition> versions, Identity who) {
        this.definition = definition;
        this.versions = versions;
        this.who = who;
        root = new Frame(definition.root(), null);
    }

    Step step(int version, String path) {
        Step step = (version == 0 ? definition : versions.apply(version)).step(path);
        if (step == null) {
            throw new BadValue("The instance's state names the step " + Values.quote(path)
                    + ", which its definition does not have.");
        }
        return step;
    }

    Frame start(Step step, Frame parent) {
        Frame frame = new Frame(step, parent);
        frames++;
        agenda.push(frame);
        return frame;
    }

    /** The frame's own share of its idempotency key, made on first use. */
    String keyOf(Frame frame) {
        if (frame.key == null) {
            frame.key = Texts.cut(UNSAFE_IN_HEADER.matcher(frame.label()).replaceAll("_"), 100) + ":" + ++lastKey;
        }
        return frame.key;
    }

    String idempotencyKey(String share) {
        return who.id() + ":" + share;
    }
}
