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

final class DeleteStep extends TableStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("delete", Shape.NAME, "Deletes one row of the table, or raises 'data.notFound'.")
                    .and(KEY)
                    .and(EXPECT)
                    .and(TableOptions.DATASOURCE),
            clause -> new DeleteStep(clause, new TableOptions(clause)));

    private final RowKey key;
    private final Formula expect;

    private DeleteStep(Clause clause, TableOptions options) {
        super(clause, options);
        clause.writes("delete");
        key = new RowKey(options);
        expect = options.row("expect", Role.TESTED);
        options.use(Action.DELETE, false);
    }

    @Override
    TableOperation operation(Frame frame, Run run) {
        return new TableOperation.Delete(key.evaluate(frame, run), row(expect, frame, run));
    }
}
