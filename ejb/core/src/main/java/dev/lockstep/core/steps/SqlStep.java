package dev.lockstep.core.steps;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Frame;
import dev.lockstep.core.interpreter.Run;
import dev.lockstep.core.language.Clause;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.values.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class SqlStep extends EffectStep {
    static final StepKind KIND = new StepKind(
            Syntax.keyed("sql", Shape.TEXT, "Runs one SQL statement, with :name for each parameter.")
                    .optional("params", Shape.VALUES, "The parameters' values. They are always bound.")
                    .into("{count, rows}")
                    .optional("datasource", Shape.NAME, "The database. The default is the engine's own."),
            SqlStep::new);

    private final @Nullable String datasource;
    private final SqlStatement statement;
    private final Map<String, Formula> params;

    private SqlStep(Clause clause) {
        super(clause);
        datasource = clause.has("datasource") ? clause.named(Reference.Kind.DATASOURCE, "datasource") : null;
        statement = SqlLexer.read(clause.source("sql"));
        params = clause.values("params");
        statement.objections(clause.transaction() != null).forEach(objection -> clause.problem("sql", objection));
        if (statement.writes()) {
            clause.writes("sql");
        }
        Set<String> used = new LinkedHashSet<>(statement.parameters());
        for (String name : used) {
            if (!params.containsKey(name)) {
                clause.problem(
                        "sql",
                        "The statement uses :" + name + ", which is not in 'params'."
                                + Spelling.suggest(name, params.keySet()) + " Give its value there.");
            }
        }
        for (String name : params.keySet()) {
            if (!used.contains(name)) {
                clause.problem(
                        "params",
                        name,
                        "The statement has no :" + name + "." + Spelling.suggest(name, used)
                                + " Use it outside quotes, or remove it.");
            }
        }
    }

    @Override
    @Nullable
    Object act(Frame frame, Run run) {
        Map<String, @Nullable Object> values = new HashMap<>();
        params.forEach((name, formula) -> values.put(name, run.value(formula, frame)));
        List<@Nullable Object> bound = new ArrayList<>();
        statement.parameters().forEach(name -> bound.add(values.get(name)));
        return run.host().sql(new Effect.Sql(datasource, statement.jdbc(), bound));
    }
}
