package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.TableOptions;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableUse.Action;

final class GetStep extends TableStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("get", Shape.NAME, "Reads one row of the table.")
                    .and(KEY)
                    .into("the row, or null")
                    .and(LOCK)
                    .and(TableOptions.DATASOURCE),
            clause -> new GetStep(clause, new TableOptions(clause)));

    private final RowKey key;
    private final boolean lock;

    private GetStep(Clause clause, TableOptions options) {
        super(clause, options);
        key = new RowKey(options);
        lock = options.lock();
        options.use(Action.GET, true);
    }

    @Override
    TableOperation operation(Frame frame, Run run) {
        return new TableOperation.Get(key.evaluate(frame, run), lock);
    }
}
