package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import java.util.ArrayList;
import java.util.List;

/** A delay or a message name that a state waits for, with the transitions that share it. */
final class MachineTrigger extends Step {
    private final Awaited awaited;
    private final String name;
    private final String correlation;
    private final List<MachineState.Transition> transitions = new ArrayList<>();

    MachineTrigger(Clause clause) {
        super(clause);
        awaited = clause.has("receive") ? new Receive(clause) : new Delay(clause);
        name = clause.source("receive");
        correlation = clause.source("correlation");
    }

    void add(MachineState.Transition transition, Clause clause) {
        clause.waits(waitsForTime() ? "delay" : "receive");
        if (!clause.source("correlation").equals(correlation)) {
            clause.problem(
                    "correlation", "Transitions on one message share its wait. Give them the same 'correlation'.");
        }
        transitions.add(transition);
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.phase != Frame.ANSWERED) {
            awaited.open(frame, run);
            frame.phase = WaitStep.WAITING;
            return;
        }
        for (MachineState.Transition transition : transitions) {
            if (takes(transition, frame, run)) {
                MachineState.choose(frame.parent(), transition);
                run.cancelChildren(frame.parent(), frame);
                run.complete(frame);
                return;
            }
        }
        if (waitsForTime()) {
            run.complete(frame);
        } else {
            run.record("ignored", frame, name);
            passOver(frame);
            run.again(frame);
        }
    }

    /** The message stays in its variable only if the transition is taken. */
    private static boolean takes(MachineState.Transition transition, Frame frame, Run run) {
        Runnable reversal = run.assign(transition.into(), frame, frame.data);
        boolean taken = false;
        try {
            taken = run.holds(transition.when(), frame);
            return taken;
        } finally {
            if (!taken) {
                reversal.run();
            }
        }
    }

    /** Drops the message and waits for the next, so that one bad message does not cost the whole machine. */
    @Override
    protected boolean passOver(Frame frame) {
        if (frame.phase != Frame.ANSWERED || waitsForTime()) {
            return false;
        }
        frame.phase = 0;
        frame.data = null;
        return true;
    }

    @Override
    protected boolean isDispensable(Frame frame) {
        return frame.isActive() && frame.phase == WaitStep.WAITING;
    }

    @Override
    protected boolean waitsForTime() {
        return awaited instanceof Delay;
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if (frame.phase == WaitStep.WAITING && frame.isActive()) {
            awaited.adopt(((MachineTrigger) old).awaited, frame, run);
        }
    }
}
