package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.TableOptions;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableUse.Action;
import dev.lockstep.core.tables.TableUse.Role;

final class UpdateStep extends TableStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("update", Shape.NAME, "Changes one row of the table, or raises 'data.notFound'.")
                    .and(KEY)
                    .required("values", Shape.VALUES, "Columns and their new values.")
                    .and(EXPECT)
                    .into("the stored row")
                    .and(TableOptions.DATASOURCE),
            clause -> new UpdateStep(clause, new TableOptions(clause)));

    private final RowKey key;
    private final Formula values;
    private final Formula expect;
    private final boolean yields;

    private UpdateStep(Clause clause, TableOptions options) {
        super(clause, options);
        clause.writes("update");
        clause.refuseEmpty("values", "Name the columns to change.");
        key = new RowKey(options);
        values = options.row("values", Role.WRITTEN);
        expect = options.row("expect", Role.TESTED);
        yields = clause.has("into");
        options.use(Action.UPDATE, yields);
    }

    @Override
    TableOperation operation(Frame frame, Run run) {
        return new TableOperation.Update(
                key.evaluate(frame, run), row(values, frame, run), row(expect, frame, run), yields);
    }
}
