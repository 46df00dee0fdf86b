package dev.lockstep.core.language;

import dev.lockstep.core.expressions.BadExpression;
import dev.lockstep.core.expressions.Expression;
import dev.lockstep.core.expressions.Members;
import dev.lockstep.core.expressions.Template;
import dev.lockstep.core.tables.TableUse.Action;
import dev.lockstep.core.tables.TableUse.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads one {@code created} or {@code matches} trigger, and finds the columns that it needs. */
final class RowTriggerReader {
    static final Syntax CREATED = Syntax.keyed(
                    "created", Shape.NAME, "Starts an instance for each row inserted into the table. It sees 'row'.")
            .and(TableOptions.DATASOURCE);
    static final Syntax MATCHES = Syntax.keyed(
                    "matches",
                    Shape.NAME,
                    "Starts an instance when an insert or update makes 'when' become true. It sees 'row' and 'old'.")
            .required("when", Shape.CONDITION, "The condition on the row, such as row.stock < 3.")
            .optional("existing", Shape.FLAG, "Also takes the rows that match at deployment.")
            .and(TableOptions.DATASOURCE);

    private final Clause clause;
    private final TableOptions options;
    private final boolean updates;
    private final Set<String> needed = new HashSet<>();
    private boolean needsAll;

    RowTriggerReader(Clause clause) {
        this.clause = clause;
        options = new TableOptions(clause);
        updates = clause.syntax.name().equals(MATCHES.name());
    }

    List<String> sees() {
        return updates ? List.of("row", "old") : List.of("row");
    }

    /** @param unique makes an identity differ from those of the definition's other triggers */
    RowTrigger read(Trigger.Launch launch, UnaryOperator<String> unique) {
        if (clause.get("when") instanceof Node.Scalar when) {
            gather(when, true);
        }
        Set<String> tested = needsAll ? null : Set.copyOf(needed);
        gatherWithin(clause.get("input"));
        boolean existing = clause.flag("existing", false);
        options.use(existing ? Action.WATCH_EXISTING : Action.WATCH, needsAll);
        String identity = String.join(
                " ",
                clause.syntax.name() + (existing ? " existing" : ""),
                Objects.requireNonNullElse(options.datasource(), "") + ":" + options.table(),
                clause.source("when").strip().replaceAll("\\s+", " "));
        return new RowTrigger(
                options.datasource(),
                options.table(),
                updates,
                existing,
                unique.apply(identity),
                needsAll ? null : Set.copyOf(needed),
                tested,
                launch);
    }

    private void gatherWithin(@Nullable Node node) {
        if (node instanceof Node.Mapping map) {
            map.entries().values().forEach(entry -> gatherWithin(entry.value()));
        } else if (node instanceof Node.Sequence list) {
            list.items().forEach(this::gatherWithin);
        } else if (node instanceof Node.Scalar scalar) {
            gather(scalar, false);
        }
    }

    private void gather(Node.Scalar scalar, boolean condition) {
        Set<String> rows = Set.copyOf(sees());
        Members members = new Members(rows);
        try {
            (condition
                            ? List.of(Expression.compile(scalar.text(), rows))
                            : Template.compile(scalar.text(), rows).expressions())
                    .forEach(members::add);
        } catch (BadExpression e) {
            // Reading the launch has reported it.
            return;
        }
        needsAll |= members.all();
        needed.addAll(members.names());
        members.names().forEach(column -> options.note(scalar, column, Role.WATCHED));
    }
}
