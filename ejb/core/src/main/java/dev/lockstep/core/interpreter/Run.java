package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Environment;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Target;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One turn of one instance, as its steps see it. */
public final class Run {
    final State state;
    final Host host;
    final Journal journal;
    final Unwinding unwinding = new Unwinding(this);

    /** The unit that is under way. No state is saved meanwhile. */
    @Nullable
    OpenUnit open;

    boolean mustCommit;

    /** How the host is told of waits: at once, unless what leads to them may yet be refused. */
    Consumer<Runnable> telling = Runnable::run;

    Run(State state, Host host) {
        this.state = state;
        this.host = host;
        journal = new Journal(host, state.repeats);
    }

    public Host host() {
        return host;
    }

    // Values

    Environment bindings(Frame frame) {
        return new Environment(name -> name.equals("instance") ? instance() : frame.variable(name), host::now);
    }

    Map<String, @Nullable Object> instance() {
        Map<String, @Nullable Object> instance = new LinkedHashMap<>();
        instance.put("id", state.who.id());
        instance.put("key", state.who.key());
        instance.put("startedBy", state.who.startedBy());
        return Values.mapOfValues(instance);
    }

    public @Nullable Object value(Formula formula, Frame frame) {
        return formula.evaluate(bindings(frame));
    }

    public <T> T get(Setting<T> setting, Frame frame) {
        return setting.get(bindings(frame));
    }

    public <T> @Nullable T find(@Nullable Setting<T> setting, Frame frame) {
        return setting == null ? null : setting.find(bindings(frame));
    }

    /** A condition that is absent holds. */
    public boolean holds(@Nullable Condition condition, Frame frame) {
        return condition == null || condition.holds(bindings(frame));
    }

    /** Assigns, if there is a target, and yields what would take the assignment back. */
    public Runnable assign(@Nullable Target target, Frame frame, @Nullable Object value) {
        if (target == null) {
            return () -> {};
        }
        Map<String, @Nullable Object> scope = frame.scopeOf(target.variable());
        Object old = scope.get(target.variable());
        Object changed = target.applyTo(old, Values.of(value));
        state.weight.admit(changed, old);
        scope.put(target.variable(), changed);
        return () -> scope.put(target.variable(), old);
    }

    /** Answers for a value that is about to be held in a frame or a wait. */
    public <T> T keep(T value) {
        state.weight.admit(value, null);
        return value;
    }

    /** Evaluates, and {@linkplain #keep keeps} the value. */
    public @Nullable Object kept(Formula formula, Frame frame) {
        Object value = value(formula, frame);
        return value == null ? null : keep(value);
    }

    /** Makes those of the step's variables that the frame lacks. */
    void makeVariables(Frame frame) {
        frame.step.extras.vars().forEach((name, formula) -> {
            if (!frame.holds(name)) {
                frame.declare(name, kept(formula, frame));
            }
        });
    }

    // Order

    /** Runs the steps beneath the frame. */
    public void enter(Frame frame, Block block) {
        if (block.first == null) {
            again(frame);
        } else {
            state.start(block.first, frame);
        }
    }

    /** Starts one of the frame's children. It runs before those that were started earlier in this advance. */
    public Frame branch(Frame frame, Step step) {
        return state.start(step, frame);
    }

    /** Starts a child for each of the steps, to run in their order. */
    public void branches(Frame frame, List<? extends Step> steps) {
        makeRoom(steps.size());
        List<Frame> started = steps.stream().map(step -> branch(frame, step)).toList();
        for (int i = started.size() - 1; i >= 0; i--) {
            again(started.get(i));
        }
    }

    /** Refuses when there is no room for so many more branches. */
    public void makeRoom(int branches) {
        if (state.frames + branches > Weight.FRAMES) {
            throw new TooLarge("The instance has reached the limit of " + Weight.FRAMES
                    + " live steps. Lower the 'concurrency', or split the work among child workflows.");
        }
    }

    /** Advances the frame again, once what is started after this call has waited or ended. */
    public void again(Frame frame) {
        state.agenda.push(frame);
    }

    public void complete(Frame frame) {
        OpenUnit unit = open;
        Undoing.leave(state, frame, true);
        if (unit != null && unit.isAt(frame)) {
            open = null;
            mustCommit |= frame.step.enclosure() == Step.Enclosure.TRANSACTION;
            if (unit.ending != null) {
                unwinding.end(frame, unit.ending);
                return;
            }
        }
        goOn(frame);
    }

    void goOn(Frame frame) {
        Step next = frame.step.next;
        if (next != null) {
            frame.become(next);
            again(frame);
            return;
        }
        drop(frame);
        Frame parent = frame.parent();
        if (parent.stage == Frame.Stage.ACTIVE) {
            parent.step.childCompleted(parent, frame, this);
        }
    }

    void drop(Frame frame) {
        frame.detach();
        state.frames--;
        if (frame.parent().first == null) {
            again(frame.parent());
        }
    }

    /** Cancels the frame's children, all or all but one. */
    public void cancelChildren(Frame frame, @Nullable Frame spared) {
        unwinding.cancelChildren(frame, spared);
    }

    /** Starts the newest undo that the keeper holds. False when none is left. */
    public boolean undoNewest(Frame keeper, Frame parent) {
        return Undoing.startNewest(state, keeper, parent, false);
    }

    // Waits

    public long newWaitId() {
        return ++state.lastWait;
    }

    public void await(Frame frame, Wait wait) {
        if (Waits.concernsHost(wait)) {
            telling.accept(() -> host.open(wait));
        }
        state.waits.add(frame, wait);
    }

    public void awaitTime(Frame frame, @Nullable Instant until) {
        if (until != null) {
            await(frame, new Wait.Timer(newWaitId(), frame.label(), until));
        }
    }

    /** When a wait that begins now runs out, if it has a timeout. */
    public @Nullable Instant deadline(@Nullable Setting<Duration> timeout, Frame frame) {
        Duration duration = find(timeout, frame);
        return duration == null ? null : Times.checked(host.now().plus(duration));
    }

    public void stopWaiting(Frame frame) {
        for (Wait wait : frame.waits) {
            stopWaiting(frame, wait);
        }
    }

    public void stopWaiting(Frame frame, Wait wait) {
        state.waits.remove(frame, wait);
        if (Waits.concernsHost(wait)) {
            telling.accept(() -> host.close(wait));
        }
    }

    // Effects

    /** Whether the frame is itself the unit that is under way. */
    public boolean isUnit(Frame frame) {
        return open != null && open.isAt(frame);
    }

    public Step.Enclosure enclosure() {
        return open == null ? Step.Enclosure.NONE : open.frame.step.enclosure();
    }

    /** Notes that the step has had its effect, so that an error from here on must roll it back. */
    public void acted() {
        if (open != null) {
            open.acted = true;
        }
        checkTime();
    }

    void checkTime() {
        if (open != null && host.pulse() == Host.Pulse.OVERDUE) {
            throw open.overdue();
        }
    }

    /** Ends the unit of a step that now waits for an answer. */
    public void pause(Frame frame) {
        if (isUnit(frame)) {
            open = null;
        }
    }

    public void persist() {
        mustCommit = true;
    }

    public String idempotencyKey(Frame frame) {
        if (open == null || open.isAt(frame)) {
            return state.idempotencyKey(state.keyOf(frame));
        }
        // Counted from the enclosure's key, so a try after a rollback gets the same ones whatever ran meanwhile.
        return state.idempotencyKey(state.keyOf(open.frame) + "." + ++open.keys);
    }

    /** Counts from 1. The nearest step that has been retried decides. */
    public int attempt(Frame frame) {
        for (Frame at = frame; at != null; at = at.parent) {
            if (at.retries > 0) {
                return at.retries + 1;
            }
        }
        return 1;
    }

    // History

    public void log(Frame frame, String text) {
        if (open != null) {
            journal.checkRoom();
        }
        record("log", frame, text);
    }

    public void record(String type, Frame frame, @Nullable String message) {
        if (enclosure() != Step.Enclosure.NO_PERSIST) {
            journal.record(type, frame.label(), message);
        }
    }

    /** Records what a loop may repeat without end, and so is left out after a few rounds. */
    public void note(String type, Frame frame, @Nullable String message) {
        if (enclosure() != Step.Enclosure.NO_PERSIST) {
            journal.recordUnlessRepeated(type, frame, message);
        }
    }

    // Endings

    public void exit(Frame frame) {
        unwinding.end(frame, new Unwinding.Ending(false, null));
    }

    public void cancelInstance(Frame frame, @Nullable String reason) {
        unwinding.end(frame, new Unwinding.Ending(true, enclosure() == Step.Enclosure.NO_PERSIST ? null : reason));
    }

    public void terminate(Frame frame, @Nullable String reason) {
        if (enclosure() == Step.Enclosure.TRANSACTION) {
            throw new Rollback(frame.label(), reason);
        }
        finish(Status.TERMINATED, frame.label(), enclosure() == Step.Enclosure.NO_PERSIST ? null : reason);
    }

    void finish(Status status, @Nullable String step, @Nullable String reason) {
        for (Frame frame : state.root.tree()) {
            for (Wait wait : frame.waits) {
                if (wait instanceof Wait.Child child && !frame.isEnding()) {
                    host.cancelChild(child);
                }
            }
            stopWaiting(frame);
            state.agenda.remove(frame);
        }
        state.root.children().forEach(Frame::detach);
        state.root.undos = null;
        if (status != Status.COMPLETED) {
            state.root.data = null;
        }
        open = null;
        state.next = null;
        state.status = status;
        journal.record(status.label(), step, reason);
    }
}
