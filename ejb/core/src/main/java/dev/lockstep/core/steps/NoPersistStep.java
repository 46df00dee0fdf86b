package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** It is a unit, so no state is saved within it, and an error that leaves it takes its assignments back. */
final class NoPersistStep extends BlockStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("noPersist", Shape.STEPS, "Runs steps whose variables reach neither database nor history."),
            NoPersistStep::new,
            StepKind.Trait.INNER_VARS);

    private final Block body;

    private NoPersistStep(Clause clause) {
        super(clause);
        clause.refuseInTransaction("noPersist", "nothing is saved within a transaction anyway");
        // The variables belong to an inner frame, which exists only while the unit runs.
        body = new Block(
                List.of(new SequenceStep(clause.inNoPersist().part("body").withVars(List.of()), "noPersist")));
    }

    @Override
    protected @Nullable Unit unit(Frame frame, Run run) {
        return new Unit(frame.label(), null, "timeout", null);
    }

    @Override
    protected Enclosure enclosure() {
        return Enclosure.NO_PERSIST;
    }

    @Override
    Block choose(Frame frame, Run run) {
        return body;
    }
}
