package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Errors and cancellation. An error first looks for its handler, and only then is anything cancelled, so that without a
 * handler the instance can stop exactly where it is.
 */
final class Unwinding {
    private final Run run;

    /** An {@code exit}, or a cancel of the instance. */
    record Ending(boolean cancels, @Nullable String reason) {}

    Unwinding(Run run) {
        this.run = run;
    }

    void raise(Frame origin, Failure failure) {
        OpenUnit open = run.open;
        if (open != null && open.frame.step.enclosure() == Step.Enclosure.NONE) {
            if (open.acted) {
                throw rollback(origin, failure.error);
            }
            run.open = null;
        }
        if (run.enclosure() == Step.Enclosure.TRANSACTION && !failure.mild) {
            throw rollback(origin, failure.error);
        }
        origin.uninterrupted = true;
        run.state.agenda.remove(origin);
        WorkflowError error = at(origin, failure.error);
        boolean inCleanUp = false;
        for (Frame frame = origin; frame != null; frame = frame.parent) {
            boolean above = !frame.equals(origin);
            inCleanUp = above && frame.isCleaningUp();
            if (inCleanUp
                    || run.isUnit(frame)
                    || (run.open != null && frame.step.enclosure() == Step.Enclosure.TRANSACTION)) {
                break;
            }
            if (above && frame.step.catches(frame, error)) {
                report("error", origin, Errors.describe(error));
                cancelChildren(frame, null);
                return;
            }
            try {
                if (retries(frame, origin, error)) {
                    return;
                }
            } catch (BadValue bad) {
                report("error", origin, Errors.describe(error));
                error = at(frame, Failure.of(bad).error);
            }
        }
        if (run.open != null) {
            throw rollback(origin, error);
        }
        if (!inCleanUp && run.state.definition.root().cancelsOnError) {
            report("error", origin, Errors.describe(error));
            run.state.cause = error;
            cancelInstance();
        } else {
            fault(origin, error);
        }
    }

    private boolean retries(Frame frame, Frame origin, WorkflowError error) {
        Retry retry = frame.step.extras.retry();
        Duration pause = retry == null ? null : retry.pause(frame, error, run);
        if (pause == null) {
            return false;
        }
        report("error", origin, Errors.describe(error));
        cancel(List.of(frame));
        frame.fate = Frame.Fate.RETRY;
        frame.data = pause;
        return true;
    }

    private void report(String type, Frame frame, String message) {
        if (frame.step.actsOutside()) {
            run.record(type, frame, message);
        } else {
            run.note(type, frame, message);
        }
    }

    void fault(@Nullable Frame frame, WorkflowError error) {
        if (frame != null) {
            run.again(frame);
        }
        run.state.status = Status.FAULTED;
        run.state.fault = error;
        run.state.next = null;
        run.journal.record("faulted", error.step(), Errors.describe(error));
    }

    Rollback rollback(Frame origin, WorkflowError error) {
        WorkflowError placed = at(origin, error);
        return new Rollback(run.enclosure() == Step.Enclosure.NO_PERSIST ? withoutValues(placed) : placed);
    }

    static WorkflowError at(Frame frame, WorkflowError error) {
        String step = error.step() == null ? frame.label() : error.step();
        return Errors.fromValue(Errors.toValue(new WorkflowError(error.type(), error.message(), error.data(), step)));
    }

    /** An error's message and data may quote variables, which must not leave a noPersist. */
    static WorkflowError withoutValues(WorkflowError error) {
        return new WorkflowError(error.type(), "", null, error.step());
    }

    /** Carries out an exit or cancel step. Within a unit it ends the unit, and the instance only after that. */
    void end(Frame origin, Ending ending) {
        origin.uninterrupted = true;
        OpenUnit open = run.open;
        Frame limit = open == null ? run.state.root : open.frame;
        // Clean-up is not cancelled from outside, but the steps after this one in its own list must not run.
        for (Frame frame = origin; !frame.equals(limit); frame = frame.parent()) {
            if (frame.parent().isCleaningUp()) {
                cancel(List.of(frame));
                break;
            }
        }
        if (open != null) {
            open.ending = open.ending == null || ending.cancels() ? ending : open.ending;
            cancelChildren(limit, null);
        } else if (!ending.cancels()) {
            cancelBody();
        } else if (cancelInstance()) {
            run.record("cancel", origin, ending.reason());
        }
    }

    /** False when it is being cancelled already, or is past the point where it could be. */
    boolean cancelInstance() {
        State state = run.state;
        if (state.cancelling || state.root.isCleaningUp()) {
            return false;
        }
        state.cancelling = true;
        state.root.stage = Frame.Stage.ACTIVE;
        state.root.phase = Root.BODY;
        cancelBody();
        return true;
    }

    private void cancelBody() {
        Frame root = run.state.root;
        if (root.first == null) {
            run.again(root);
        } else if (!root.isCleaningUp()) {
            cancelChildren(root, null);
        }
    }

    void cancelChildren(Frame frame, @Nullable Frame spared) {
        List<Frame> children = frame.children();
        children.remove(spared);
        cancel(children);
    }

    /** Marks the frames and all beneath them at once, so that none takes another event, and starts at the innermost. */
    void cancel(List<Frame> frames) {
        List<Frame> innermost = new ArrayList<>();
        frames.forEach(frame -> mark(frame, innermost));
        for (int i = innermost.size() - 1; i >= 0; i--) {
            run.again(innermost.get(i));
        }
    }

    private void mark(Frame frame, List<Frame> innermost) {
        frame.fate = Frame.Fate.CANCEL;
        if (frame.isEnding()) {
            return;
        }
        frame.uninterrupted |= frame.stage == Frame.Stage.NEW;
        frame.stage = Frame.Stage.UNWINDING;
        run.state.agenda.remove(frame);
        frame.step.interrupt(frame, run);
        if (frame.first == null && frame.waits.isEmpty()) {
            innermost.add(frame);
        } else if (!frame.isCleaningUp()) {
            for (Frame child = frame.first; child != null; child = child.after) {
                mark(child, innermost);
            }
        }
    }

    /** Goes on with a cancelled frame that has no children left. */
    void proceed(Frame frame) {
        if (frame.stage == Frame.Stage.PARTING) {
            run.drop(frame);
            return;
        }
        if (frame.step.unwind(frame, run)) {
            return;
        }
        if (frame.fate == Frame.Fate.RETRY) {
            backOff(frame);
            return;
        }
        Undoing.leave(run.state, frame, false);
        Block onCancel = frame.step.extras.onCancel();
        if (frame.fate == Frame.Fate.SKIP) {
            run.goOn(frame);
        } else if (frame.uninterrupted || onCancel.isEmpty()) {
            run.drop(frame);
        } else {
            // A try must not collect the undos of its onCancel, having handed its own on.
            frame.phase = 0;
            frame.stage = Frame.Stage.PARTING;
            run.enter(frame, onCancel);
        }
    }

    private void backOff(Frame frame) {
        Duration pause = (Duration) Objects.requireNonNull(frame.data);
        frame.retries++;
        frame.stage = Frame.Stage.BACKOFF;
        frame.uninterrupted = false;
        frame.phase = 0;
        frame.data = null;
        report("retrying", frame, "attempt " + (frame.retries + 1));
        if (pause.isZero()) {
            run.again(frame);
        } else {
            run.awaitTime(frame, run.host.now().plus(pause));
        }
    }
}
