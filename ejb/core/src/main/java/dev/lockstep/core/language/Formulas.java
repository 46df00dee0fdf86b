package dev.lockstep.core.language;

import dev.lockstep.core.expressions.BadExpression;
import dev.lockstep.core.expressions.Expression;
import dev.lockstep.core.expressions.Template;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles values, conditions and targets in one context. */
final class Formulas {
    private static final int MOST_VARIABLES = 1000;

    private final Problems problems;
    private final Context context;

    Formulas(Problems problems, Context context) {
        this.problems = problems;
        this.context = context;
    }

    Formula value(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.value() instanceof String ? text(scalar) : new Formula.Constant(scalar.value());
        }
        if (node instanceof Node.Sequence sequence) {
            List<Formula> items = sequence.items().stream().map(this::value).toList();
            return folded(
                    node,
                    items,
                    bindings -> Values.listOfValues(
                            items.stream().map(item -> item.evaluate(bindings)).toArray()));
        }
        Map<String, Formula> members = new LinkedHashMap<>();
        ((Node.Mapping) node).entries().forEach((name, entry) -> {
            if (name.contains("${")) {
                problems.add(entry.key(), "A key is not evaluated. Build the whole map in one expression: ${{k: v}}.");
            }
            members.put(name, value(entry.value()));
        });
        return folded(node, members.values(), bindings -> {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            members.forEach((name, member) -> values.put(name, member.evaluate(bindings)));
            return Values.mapOfValues(values);
        });
    }

    /** Takes the scalar as it was written, so that 007 stays 007. */
    Formula text(Node.Scalar scalar) {
        if (!scalar.text().contains("${")) {
            return new Formula.Constant(scalar.text());
        }
        try {
            Template template = Template.compile(scalar.text(), context.names());
            context.use(template.variables());
            return template.isConstant() ? folded(scalar, List.of(), template::evaluate) : template::evaluate;
        } catch (BadExpression e) {
            report(scalar, e);
            return bindings -> null;
        }
    }

    Condition condition(Node node) {
        if (!(node instanceof Node.Scalar scalar) || scalar.text().isBlank()) {
            problems.add(
                    node,
                    "A condition is an expression, such as 'n > 0', but this is " + node.describe()
                            + ". Put one that begins with '[', '{' or '!' in quotes.");
            return bindings -> false;
        }
        if (scalar.value() instanceof Boolean constant) {
            return bindings -> constant;
        }
        if (!(scalar.value() instanceof String)) {
            problems.add(node, "A condition must be a bool, but this is " + node.describe() + ".");
        }
        try {
            Expression expression = Expression.compile(scalar.text(), context.names());
            context.use(expression.variables());
            return expression::test;
        } catch (BadExpression e) {
            report(scalar, e);
            return bindings -> false;
        }
    }

    Target target(Node node) {
        String text = node instanceof Node.Scalar scalar ? scalar.text() : "";
        List<String> parts = List.of(text.split("\\.", Limits.NESTING));
        String variable = parts.get(0);
        if (!Expression.isName(variable) || parts.contains("") || text.contains("[") || text.contains("${")) {
            problems.add(node, "A variable's name is needed here, such as 'order' or 'order.total', without ${ }.");
        } else if (!context.names().contains(variable)) {
            problems.add(
                    node,
                    "The variable " + Values.quote(variable) + " is not declared."
                            + Spelling.suggest(variable, context.names()) + " Variables are declared under 'vars'.");
        }
        context.use(List.of(variable));
        return new Target(variable, parts.subList(1, parts.size()));
    }

    /** Each of them sees those before it. */
    Map<String, Formula> variables(Map<String, Node.Entry> declared) {
        Map<String, Formula> variables = new LinkedHashMap<>();
        Set<String> names = new HashSet<>(context.names());
        Formulas growing = new Formulas(
                problems, new Context(names, context.transaction(), context.noPersist(), false, context.watchers()));
        declared.forEach((name, entry) -> {
            growing.checkName(entry.key());
            variables.put(name, growing.value(entry.value()));
            names.add(name);
        });
        return variables;
    }

    void checkName(Node.Scalar name) {
        if (!Expression.isName(name.text()) || name.text().equals("instance")) {
            problems.add(
                    name,
                    Values.quote(name.text()) + " cannot be a variable's name. Use letters, digits and '_',"
                            + " beginning with a letter, and no word that expressions reserve.");
        }
        if (context.names().size() >= MOST_VARIABLES) {
            throw problems.fatal(
                    name.line(),
                    name.column(),
                    "More than the limit of " + MOST_VARIABLES + " variables are in scope here. Group them in maps.");
        }
    }

    private Formula folded(Node node, Collection<Formula> members, Formula whole) {
        if (!members.stream().allMatch(Formula.Constant.class::isInstance)) {
            return whole;
        }
        try {
            return new Formula.Constant(whole.evaluate(Environment.beforeStart(name -> null, Instant.EPOCH)));
        } catch (BadValue e) {
            problems.add(node, String.valueOf(e.getMessage()));
            return bindings -> null;
        }
    }

    private void report(Node.Scalar scalar, BadExpression e) {
        String text = scalar.text();
        e.issues().forEach(issue -> {
            int offset = text.codePointCount(0, Math.max(0, Math.min(issue.offset(), text.length())));
            int column = scalar.textColumn() == 0 ? scalar.column() : scalar.textColumn() + offset;
            problems.add(scalar.line(), column, issue.message());
        });
    }
}
