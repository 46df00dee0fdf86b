package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.BadValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Its one child is the current state, which ends holding the name of the next. */
final class StateMachineStep extends Step {
    static final StepKind KIND = new StepKind(
            Syntax.keyed(
                            "stateMachine",
                            Shape.mapOf(Shape.of(MachineState.SYNTAX).orNull()),
                            "States by name, each with {entry, exit, transitions}.")
                    .optional("start", Shape.NAME, "The first state. The default is the first one written."),
            StateMachineStep::new);

    private final Map<String, MachineState> states = new LinkedHashMap<>();
    private final String start;

    private StateMachineStep(Clause clause) {
        super(clause);
        Map<String, Clause> written = clause.map("stateMachine", MachineState.SYNTAX);
        clause.refuseEmpty("stateMachine", "Add a state.");
        written.forEach((name, state) ->
                states.put(name, new MachineState(state.asPart("state").withVars(List.of()), name, written.keySet())));
        start = clause.has("start")
                ? MachineState.named(clause, "start", written.keySet())
                : written.keySet().stream().findFirst().orElse("");
    }

    @Override
    protected boolean loops() {
        return true;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        MachineState next = states.get(frame.phase == 0 ? start : frame.data);
        frame.phase = 1;
        frame.data = null;
        if (next == null) {
            run.complete(frame);
        } else {
            run.branch(frame, next);
        }
    }

    @Override
    protected void childCompleted(Frame frame, Frame child, Run run) {
        frame.data = child.data;
    }

    @Override
    protected void adopt(Step old, Frame frame, Run run) {
        for (Frame holder : frame.childCount() == 0 ? List.of(frame) : frame.children()) {
            if (holder.data instanceof String target && !states.containsKey(target)) {
                throw new BadValue("It is on its way to the state '" + target + "', which is gone.");
            }
        }
    }
}
