package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class RunStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("run", Shape.NAME, "Starts an instance of this workflow as a child.")
                    .optional("with", Shape.MAP, "The child's input.")
                    .optional("key", Shape.TEXT, "The child's business key.")
                    .into("the child's output, or its id if it is not awaited")
                    .optional("wait", Shape.FLAG, "Whether to wait for the child's end. The default is true."),
            RunStep::new);

    private final Setting<String> workflow;
    private final Setting<Map<String, @Nullable Object>> input;
    private final @Nullable Setting<String> key;
    private final boolean awaited;

    private RunStep(Clause clause) {
        super(clause);
        workflow = clause.setting("run", Settings::name);
        clause.reference(Reference.Kind.WORKFLOW, "run", workflow.constant());
        input = clause.setting("with", Settings::map, Map.of());
        key = clause.optional("key", Settings::key);
        awaited = clause.flag("wait", true);
        if (awaited) {
            clause.waits("run");
        } else {
            clause.writes("run");
        }
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        String name = run.get(workflow, frame);
        Long wait = awaited ? Long.valueOf(run.newWaitId()) : null;
        String child = run.host().run(new Effect.Run(name, run.get(input, frame), run.find(key, frame), wait));
        run.acted();
        if (wait != null) {
            run.await(frame, new Wait.Child(wait, frame.label(), name, child));
        }
        return child;
    }

    /** The child's clean-up comes before its parent's, so the wait stays open until the child has ended. */
    @Override
    protected void interrupt(Frame frame, Run run) {
        for (Wait wait : frame.waits()) {
            if (wait instanceof Wait.Child child) {
                run.host().cancelChild(child);
            } else {
                run.stopWaiting(frame, wait);
            }
        }
    }
}
