package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Condition;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.Target;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One state of a machine. While it waits it has a child for each message name and each delay. Once a transition is
 * chosen, its frame holds that transition's index and target.
 */
final class MachineState extends Step {
    private static final Syntax TRANSITION = Syntax.named("transition")
            .required("to", Shape.NAME, "The state that it leads to.")
            .optional("receive", Shape.NAME, "The message that sets it off.")
            .into("the message's body")
            .optional("correlation", Shape.TEXT, "Also takes a message that is addressed by this value.")
            .optional("delay", Shape.DURATION, "The duration or timestamp that sets it off.")
            .optional("when", Shape.CONDITION, "It is taken only if this holds.")
            .optional("steps", Shape.STEPS, "Steps that run between the exit and the next entry.");

    static final Syntax SYNTAX = Syntax.named("state")
            .optional("vars", Shape.VALUES, "Variables that are made afresh each time the state is entered.")
            .optional("entry", Shape.STEPS, "Steps that run when the state is entered.")
            .optional("exit", Shape.STEPS, "Steps that run when the state is left.")
            .optional("transitions", Shape.listOf(TRANSITION), "The ways out, tried in order.");

    private static final int ENTERED = 1;
    private static final int WAITING = 2;
    private static final int CHOSEN = 3;
    private static final int EXITED = 4;
    private static final int LEFT = 5;

    record Transition(
            int index,
            String to,
            @Nullable Target into,
            @Nullable Condition when,
            Block steps) {}

    private final String name;
    private final Block entry;
    private final Block exit;
    private final List<Transition> transitions = new ArrayList<>();
    private final List<Transition> immediate = new ArrayList<>();
    private final Map<String, MachineTrigger> triggers = new LinkedHashMap<>();

    MachineState(Clause clause, String name, Set<String> states) {
        super(clause);
        this.name = name;
        entry = clause.steps("entry");
        exit = clause.steps("exit");
        clause.list("transitions", TRANSITION).forEach(each -> add(each, states));
    }

    static String named(Clause clause, String key, Set<String> states) {
        String state = clause.source(key);
        if (clause.has(key) && !states.contains(state)) {
            clause.problem(
                    key,
                    "There is no state " + Values.quote(state) + "." + Spelling.suggest(state, states)
                            + " States are the keys under 'stateMachine'.");
        }
        return state;
    }

    private void add(Clause clause, Set<String> states) {
        Transition transition = new Transition(
                transitions.size(),
                named(clause, "to", states),
                clause.target("into"),
                clause.optionalCondition("when"),
                clause.steps("steps"));
        transitions.add(transition);
        if (clause.has("receive") && clause.has("delay")) {
            clause.problem("delay", "A transition has at most one trigger. Make this 'delay' a transition of its own.");
        }
        for (String option : List.of("into", "correlation")) {
            if (clause.has(option) && !clause.has("receive")) {
                clause.problem(option, "'" + option + "' belongs to a 'receive', and this transition has none.");
            }
        }
        if (clause.has("receive") || clause.has("delay")) {
            String slot = clause.has("receive")
                    ? "receive[" + Json.write(clause.source("receive")) + "]"
                    : "delay["
                            + triggers.values().stream()
                                    .filter(MachineTrigger::waitsForTime)
                                    .count() + "]";
            triggers.computeIfAbsent(slot, key -> new MachineTrigger(clause.part(key)))
                    .add(transition, clause);
        } else {
            immediate.add(transition);
        }
    }

    static void choose(Frame state, Transition transition) {
        state.phase = CHOSEN;
        state.index = transition.index();
        state.data = transition.to();
    }

    @Override
    protected void advance(Frame frame, Run run) {
        switch (frame.phase) {
            case 0 -> {
                run.note("state", frame, name);
                frame.phase = ENTERED;
                run.enter(frame, entry);
            }
            case ENTERED -> look(frame, run);
            // Still waiting, and no trigger is left: the machine ends here.
            case WAITING, CHOSEN -> {
                frame.phase = frame.phase == CHOSEN ? EXITED : LEFT;
                run.enter(frame, exit);
            }
            case EXITED -> {
                frame.phase = LEFT;
                run.enter(frame, transitions.get(frame.index).steps());
            }
            default -> run.complete(frame);
        }
    }

    private void look(Frame frame, Run run) {
        for (Transition transition : immediate) {
            if (run.holds(transition.when(), frame)) {
                choose(frame, transition);
                run.again(frame);
                return;
            }
        }
        run.branches(frame, List.copyOf(triggers.values()));
        frame.phase = WAITING;
        if (triggers.isEmpty()) {
            run.again(frame);
        }
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        if ((frame.phase == CHOSEN || frame.phase == EXITED)
                && (frame.index >= transitions.size()
                        || !transitions.get(frame.index).to().equals(frame.data))) {
            throw new BadValue("The state '" + name + "' is being left by a transition that has moved or is gone.");
        }
        if (frame.phase == WAITING && frame.isActive()) {
            Map<String, MachineTrigger> added = new LinkedHashMap<>(triggers);
            added.keySet().removeAll(((MachineState) old).triggers.keySet());
            run.branches(frame, List.copyOf(added.values()));
        }
    }
}
