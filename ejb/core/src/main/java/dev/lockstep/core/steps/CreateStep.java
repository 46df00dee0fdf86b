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

final class CreateStep extends TableStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("create", Shape.NAME, "Inserts a row into the table.")
                    .optional("values", Shape.VALUES, "Columns and their values. The others get their defaults.")
                    .into("the stored row")
                    .and(TableOptions.DATASOURCE),
            clause -> new CreateStep(clause, new TableOptions(clause)));

    private final Formula values;
    private final boolean yields;

    private CreateStep(Clause clause, TableOptions options) {
        super(clause, options);
        clause.writes("create");
        values = options.row("values", Role.WRITTEN);
        yields = clause.has("into");
        options.use(Action.CREATE, yields);
    }

    @Override
    TableOperation operation(Frame frame, Run run) {
        return new TableOperation.Create(row(values, frame, run), yields);
    }
}
