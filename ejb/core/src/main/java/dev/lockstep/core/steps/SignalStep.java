package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class SignalStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("signal", Shape.NAME, "Sends a message of this name to another instance.")
                    .optional("body", Shape.VALUE, "The message's body.")
                    .optional("instance", Shape.TEXT, "The id of the instance that it is for.")
                    .optional("workflow", Shape.NAME, "The workflow of 'key', or one that narrows 'correlation'.")
                    .optional("key", Shape.TEXT, "The business key of the instance that it is for.")
                    .optional("correlation", Shape.TEXT, "The value by which the receiver waits for it."),
            SignalStep::new);

    private final Setting<String> name;
    private final Formula body;
    private final Setting<String> workflow;
    private final Setting<String> address;
    private final String addressedBy;
    private final boolean hasWorkflow;

    private SignalStep(Clause clause) {
        super(clause);
        clause.writes("signal");
        name = clause.setting("signal", Settings::messageName);
        body = clause.value("body");
        hasWorkflow = clause.has("workflow");
        workflow = clause.setting("workflow", Settings::name);
        List<String> ways =
                Stream.of("instance", "key", "correlation").filter(clause::has).toList();
        addressedBy = ways.isEmpty() ? "instance" : ways.get(0);
        address = clause.setting(addressedBy, Settings::key);
        if (ways.size() != 1 || (hasWorkflow ? addressedBy.equals("instance") : addressedBy.equals("key"))) {
            clause.problem(
                    "signal", "'signal' needs one address: 'instance', 'workflow' with 'key', or 'correlation'.");
        }
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        String value = run.get(address, frame);
        Address to = switch (addressedBy) {
            case "instance" -> new Address.Instance(value);
            case "key" -> new Address.Key(run.get(workflow, frame), value);
            default -> new Address.Correlation(value, hasWorkflow ? run.get(workflow, frame) : null);
        };
        run.host().signal(new Effect.Signal(run.get(name, frame), run.value(body, frame), to));
        return null;
    }
}
