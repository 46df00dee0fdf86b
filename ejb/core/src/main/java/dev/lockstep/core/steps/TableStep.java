package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.language.TableOptions;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.values.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step that reads or changes rows of one table. */
abstract class TableStep extends EffectStep {
    static final Syntax KEY = Syntax.named("key")
            .required("key", Shape.VALUE, "The primary key's value, or a map of the columns of a unique key.");
    static final Syntax LOCK = Syntax.named("lock")
            .optional("lock", Shape.FLAG, "Whether to lock what is read. Inside a transaction the default is true.");
    static final Syntax EXPECT = Syntax.named("expect")
            .optional("expect", Shape.VALUES, "Columns and the values that they must still have, or 'data.conflict'.");

    private final @Nullable String datasource;
    private final String table;

    TableStep(Clause clause, TableOptions options) {
        super(clause);
        datasource = options.datasource();
        table = options.table();
    }

    abstract TableOperation operation(Frame frame, Run run);

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        return run.host().table(new Effect.Table(datasource, table, operation(frame, run)));
    }

    static Map<String, @Nullable Object> row(Formula columns, Frame frame, Run run) {
        return Values.asMap(run.value(columns, frame), "A row");
    }

    record RowKey(Formula value, boolean named) {
        RowKey(TableOptions options) {
            this(options.key(), options.namesKey());
        }

        TableOperation.Key evaluate(Frame frame, Run run) {
            return new TableOperation.Key(run.value(value, frame), named);
        }
    }
}
