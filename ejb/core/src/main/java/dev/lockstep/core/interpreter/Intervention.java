package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.BadValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What operators, and hosts on their own account, do to an instance between turns. */
final class Intervention {
    private final Run run;
    private final State state;

    Intervention(State state, Host host) {
        this.state = state;
        run = new Run(state, host);
    }

    void deliver(Rollback rollback) {
        Frame frame = state.agenda.top();
        if (state.next == null || frame == null) {
            throw new IllegalStateException("The state does not stand before a unit.");
        }
        state.next = null;
        WorkflowError error = rollback.error();
        if (error == null) {
            run.finish(Status.TERMINATED, rollback.step, rollback.reason);
        } else {
            run.unwinding.raise(frame, Failure.of(rolledBack(frame, error)));
        }
    }

    void fault(WorkflowError error) {
        if (state.status.isActive()) {
            Frame frame = state.agenda.top();
            run.unwinding.fault(frame, frame == null ? error : rolledBack(frame, error));
        }
    }

    private WorkflowError rolledBack(Frame frame, WorkflowError error) {
        // The run that was rolled back drew this key, and may have shown it to a bean.
        state.keyOf(frame);
        WorkflowError placed = Unwinding.at(frame, error);
        return frame.step.enclosure() == Step.Enclosure.NO_PERSIST ? Unwinding.withoutValues(placed) : placed;
    }

    void cancel() {
        if (state.status.isEnded() || !run.unwinding.cancelInstance()) {
            return;
        }
        state.cause = state.fault;
        wake();
    }

    void retry(Map<String, @Nullable Object> set, boolean skip) {
        if (state.status != Status.FAULTED) {
            throw new BadValue("Only a faulted instance can be retried, and this one is " + state.status.label() + ".");
        }
        Frame top = state.agenda.top();
        Frame frame = top == null ? state.root : top;
        Frame skipped = skip ? skippable(frame) : null;
        new Scope(run, frame).assign(set);
        if (skip && frame.step.passOver(frame)) {
            run.record("skipped", frame, null);
        } else if (skipped != null) {
            run.record("skipped", skipped, null);
            run.unwinding.cancel(List.of(skipped));
            skipped.fate = Frame.Fate.SKIP;
        } else if (top != null) {
            top.uninterrupted = false;
            if (top.isUnbegun() && top.parent != null) {
                top.stage = Frame.Stage.NEW;
                top.retries++;
            }
        }
        wake();
    }

    /** The step that the author wrote, of which the frame may be only a part. */
    private static Frame skippable(Frame faulted) {
        Frame frame = faulted;
        while (frame.step.site.kind() == null && frame.parent != null && !(frame.step instanceof Handler)) {
            frame = frame.parent;
        }
        if (frame.step.site.kind() == null || frame.isEnding()) {
            throw new BadValue("'" + faulted.label() + "' is not a step that can be skipped."
                    + " Retry with 'set', migrate to a mended version, or cancel the instance.");
        }
        return frame;
    }

    private void wake() {
        state.fault = null;
        state.next = null;
        state.status = Status.RUNNING;
    }
}
