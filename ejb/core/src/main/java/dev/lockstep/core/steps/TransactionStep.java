package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Block;
import dev.lockstep.core.interpreter.Failure;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Settings;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outermost one is a unit of its host's. One within it only keeps errors from being caught on their way out. */
final class TransactionStep extends BlockStep {
    private static final List<String> LEVELS = List.of("readCommitted", "repeatableRead", "serializable");
    private static final List<Unit.Isolation> ISOLATIONS =
            List.of(Unit.Isolation.READ_COMMITTED, Unit.Isolation.REPEATABLE_READ, Unit.Isolation.SERIALIZABLE);
    private static final String TIMEOUT = "transaction.timeout";

    static final StepKind KIND = new StepKind(
            Syntax.keyed("transaction", Shape.STEPS, "Makes its steps atomic together, across databases and queues.")
                    .optional("timeout", Shape.DURATION, "How long it may take. The default is 60s.")
                    .optional("isolation", Shape.oneOf(LEVELS.toArray(String[]::new)), "The isolation level."),
            TransactionStep::new);

    private final Block steps;
    private final @Nullable Setting<Duration> timeout;
    private final Unit.@Nullable Isolation isolation;

    private TransactionStep(Clause clause) {
        super(clause);
        clause.refuseInNoPersist("transaction", "the instance is saved when it commits");
        steps = clause.inTransaction().steps("transaction");
        timeout = clause.optional("timeout", Settings::positiveDuration);
        String level = clause.choice("isolation");
        isolation = clause.has("isolation") ? ISOLATIONS.get(LEVELS.indexOf(level)) : null;
        Clause outer = clause.transaction();
        if (outer != null && LEVELS.indexOf(level) > LEVELS.indexOf(outer.choice("isolation"))) {
            clause.problem(
                    "isolation",
                    "A nested transaction joins the outer one, and so has its isolation."
                            + " Move 'isolation' to the outermost transaction.");
        }
    }

    @Override
    protected @Nullable Unit unit(Frame frame, Run run) {
        return new Unit(frame.label(), run.find(timeout, frame), TIMEOUT, isolation);
    }

    @Override
    protected Enclosure enclosure() {
        return Enclosure.TRANSACTION;
    }

    @Override
    Block choose(Frame frame, Run run) {
        frame.data = run.isUnit(frame) ? null : run.deadline(timeout, frame);
        return steps;
    }

    @Override
    protected void advance(Frame frame, Run run) {
        if (frame.data instanceof Instant deadline && run.host().now().isAfter(deadline)) {
            throw Failure.of(TIMEOUT, "The nested transaction took longer than its timeout.");
        }
        super.advance(frame, run);
    }
}
