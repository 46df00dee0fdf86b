package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Setting;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.TableOptions;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableUse.Action;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class FindStep extends TableStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("find", Shape.NAME, "Reads rows of the table.")
                    .optional(
                            "where",
                            Shape.VALUES,
                            "'column: value', or 'column: {op: value}' with eq, ne, lt, le, gt, ge, in or like.")
                    .optional("orderBy", Shape.LIST, "Columns, each as 'name' or 'name desc'.")
                    .optional("limit", Shape.NUMBER, "Takes the first so many. Without it, over 10,000 is an error.")
                    .into("the list of rows")
                    .and(LOCK)
                    .and(TableOptions.DATASOURCE),
            clause -> new FindStep(clause, new TableOptions(clause)));

    private final List<TableOptions.Test> where;
    private final List<TableOperation.Order> orderBy;
    private final @Nullable Setting<Long> limit;
    private final boolean lock;

    private FindStep(Clause clause, TableOptions options) {
        super(clause, options);
        where = options.where();
        orderBy = options.orderBy();
        limit = clause.optional("limit", FindStep::rowCount);
        lock = options.lock();
        options.use(Action.FIND, true);
    }

    @Override
    TableOperation operation(Frame frame, Run run) {
        List<TableOperation.Filter> filters = where.stream()
                .map(test -> new TableOperation.Filter(test.column(), test.operator(), run.value(test.value(), frame)))
                .toList();
        return new TableOperation.Find(filters, orderBy, run.find(limit, frame), lock);
    }

    private static Long rowCount(Object value) {
        Long count = Numbers.exactInt(value);
        if (count == null || count < 0) {
            throw new BadValue("It must be a whole number from 0 up, but is " + Values.describe(value) + ".");
        }
        return count;
    }
}
