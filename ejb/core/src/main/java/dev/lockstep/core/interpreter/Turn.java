package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drains the agenda and takes events, until the instance waits, faults or ends, or must commit. */
final class Turn {
    /**
     * A turn yields before a step starts, so that a cancel never finds a step done and its parent's undo unrecorded. A
     * loop with no steps in it is stopped after this many rounds.
     */
    private static final int GRACE = 1000;

    private final Run run;
    private final State state;
    private final Pace pace;
    private final @Nullable Probe probe;
    private boolean unitAllowed;
    private boolean progressed;
    private int overtime;

    Turn(Run run, Pace pace, @Nullable Probe probe) {
        this.probe = probe;
        this.run = run;
        this.pace = pace;
        state = run.state;
        unitAllowed = pace == Pace.FREE || (pace == Pace.LONE && state.next != null);
    }

    void take() {
        state.next = null;
        state.repeats = Map.of();
        state.status = Status.RUNNING;
        boolean going = true;
        while (going && state.status == Status.RUNNING) {
            Frame frame = state.agenda.top();
            going = frame == null ? takeEvent() : advance(frame);
            progressed = true;
            unitAllowed &= pace == Pace.FREE;
        }
        if (state.status == Status.RUNNING) {
            state.repeats = state.next == null ? run.journal.repeats() : run.journal.repeatsInLoops();
        }
    }

    /** False when the turn stops before this frame. */
    private boolean advance(Frame frame) {
        run.checkTime();
        if (probe != null && !show(frame, probe)) {
            return false;
        }
        try {
            if (frame.stage == Frame.Stage.NEW) {
                run.makeVariables(frame);
            }
            if (run.open == null && !mayBegin(frame)) {
                return false;
            }
            state.agenda.remove(frame);
            proceed(frame);
        } catch (Failure failure) {
            run.unwinding.raise(frame, failure);
        } catch (BadValue bad) {
            run.unwinding.raise(frame, Failure.of(bad));
        } catch (StepError e) {
            if (!e.isHarmless()) {
                throw run.unwinding.rollback(frame, e.error());
            }
            run.unwinding.raise(frame, Failure.of(e.error()));
        }
        return true;
    }

    /** Shows a step that is about to begin. False when it must be left for the next turn, to come first in that. */
    private boolean show(Frame frame, Probe to) {
        if (frame.stage != Frame.Stage.NEW || frame.step.site.kind() == null) {
            return true;
        }
        if (run.open == null && progressed) {
            return false;
        }
        // A unit that runs alone was shown in the turn that stopped before it.
        if (progressed || pace != Pace.LONE || !unitAllowed) {
            to.before(Scope.before(run, frame));
        }
        return true;
    }

    private boolean mayBegin(Frame frame) {
        Unit unit = frame.isUnbegun() ? frame.step.unit(frame, run) : null;
        if (unit == null) {
            return !(shouldYield() && (frame.stage == Frame.Stage.NEW || ++overtime > GRACE));
        }
        if (!unitAllowed || run.mustCommit || (pace == Pace.FREE && unit.needsOwnTurn()) || shouldYield()) {
            state.next = unit;
            return false;
        }
        run.open = new OpenUnit(frame, unit);
        return true;
    }

    private boolean shouldYield() {
        return progressed && (run.journal.isFull() || run.host.pulse() != Host.Pulse.STEADY);
    }

    private void proceed(Frame frame) {
        switch (frame.stage) {
            case NEW -> begin(frame);
            case ACTIVE -> frame.step.advance(frame, run);
            case UNWINDING, PARTING -> run.unwinding.proceed(frame);
            case BACKOFF -> {
                frame.restart();
                run.again(frame);
            }
        }
    }

    private void begin(Frame frame) {
        Step step = frame.step;
        if (step.extras.undo() != null || step.extras.confirm() != null) {
            state.weight.check();
        }
        frame.stage = Frame.Stage.ACTIVE;
        String kind = step.site.kind();
        if (kind != null
                && (run.isUnit(frame) || (step.actsOutside() && run.enclosure() != Step.Enclosure.NO_PERSIST))) {
            run.journal.recordAct(frame, kind);
        } else if (kind != null && !kind.equals("log")) {
            run.note("step", frame, kind);
        }
        step.advance(frame, run);
    }

    /** Takes the earliest of the due timers and the unread messages. False when the turn stops instead. */
    private boolean takeEvent() {
        Interest interest = state.waits.interest();
        Message message = interest == null ? null : run.host.oldest(interest);
        Wait.Timer timer = state.waits.earliestTimer();
        if (timer != null
                && (timer.until().isAfter(run.host.now())
                        || (message != null && !message.acceptedAt().isAfter(timer.until())))) {
            timer = null;
        }
        if (timer == null && message == null) {
            state.status = Status.WAITING;
            return false;
        }
        if (shouldYield()) {
            return false;
        }
        run.journal.forgetRepeats();
        if (timer != null) {
            fire(state.waits.waiter(timer.id()).frame());
        } else {
            deliver(Objects.requireNonNull(message));
        }
        return true;
    }

    private void fire(Frame frame) {
        run.stopWaiting(frame);
        if (frame.stage == Frame.Stage.BACKOFF) {
            run.again(frame);
        } else if (frame.step.waitsForTime()) {
            answer(frame, null);
        } else {
            fail(frame, WorkflowError.of("timeout", "No answer came in time."));
        }
    }

    private void deliver(Message message) {
        Waits.Waiter waiter = state.waits.oldestFor(message);
        Frame frame = waiter.frame();
        WorkflowError error = message.error();
        run.host.take(message);
        run.record("received", frame, waiter.awaited() instanceof Wait.Receive ? message.name() : null);
        run.stopWaiting(frame);
        if (frame.isEnding()) {
            // A child that completed before the cancel reached it has done its work, which must be undone.
            if (error == null) {
                Undoing.leave(state, frame, true);
            }
            run.again(frame);
        } else if (error == null) {
            answer(frame, message.body());
        } else {
            if (!message.outcomeUnknown() && frame.doubts > 0) {
                frame.doubts--;
            }
            fail(frame, error);
        }
    }

    private void answer(Frame frame, @Nullable Object body) {
        frame.phase = Frame.ANSWERED;
        frame.data = body;
        run.again(frame);
    }

    private void fail(Frame frame, WorkflowError error) {
        frame.phase = 0;
        run.unwinding.raise(frame, Failure.of(error));
    }
}
