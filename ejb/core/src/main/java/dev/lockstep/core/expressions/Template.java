package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiled text with {@code ${...}} in it. Exactly one of those yields its value; anything else yields text. */
public final class Template {
    /** One more than there are expressions: the text before, between and after them. */
    private final List<String> texts;

    private final List<Expression> expressions;

    private Template(List<String> texts, List<Expression> expressions) {
        this.texts = List.copyOf(texts);
        this.expressions = List.copyOf(expressions);
    }

    /**
     * Compiles the text.
     *
     * @throws BadExpression with the problems of all its expressions
     */
    public static Template compile(String text, Set<String> visible) {
        List<String> texts = new ArrayList<>();
        List<Expression> expressions = new ArrayList<>();
        List<Issue> issues = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.startsWith("$${", at)) {
                literal.append("${");
                at += 3;
            } else if (text.startsWith("${", at)) {
                int start = at + 2;
                int end = Placeholders.end(text, start);
                if (end < 0) {
                    issues.add(
                            new Issue(
                                    at,
                                    "This '${' is never closed. Close its quotes and add '}', or write '$${' for the text '${'."));
                    break;
                }
                try {
                    expressions.add(Expression.compile(text.substring(start, end), visible));
                } catch (BadExpression e) {
                    e.issues().forEach(issue -> issues.add(new Issue(start + issue.offset(), issue.message())));
                }
                texts.add(literal.toString());
                literal.setLength(0);
                at = end + 1;
            } else {
                literal.append(text.charAt(at++));
            }
        }
        if (!issues.isEmpty()) {
            throw new BadExpression(issues);
        }
        texts.add(literal.toString());
        return new Template(texts, expressions);
    }

    /** Whether it has no expression, and so always yields the same text. */
    public boolean isConstant() {
        return expressions.isEmpty();
    }

    /** Whether it is exactly one expression, and so may yield a value of any type. */
    public boolean isExpression() {
        return expressions.size() == 1 && texts.get(0).isEmpty() && texts.get(1).isEmpty();
    }

    public @Nullable Object evaluate(Bindings bindings) {
        if (isConstant()) {
            return texts.get(0);
        }
        if (isExpression()) {
            return expressions.get(0).evaluate(bindings);
        }
        StringBuilder text = new StringBuilder(texts.get(0));
        for (int i = 0; i < expressions.size(); i++) {
            String value = Values.text(expressions.get(i).evaluate(bindings));
            Values.checkSize(
                    text.length() + Values.size(value) + texts.get(i + 1).length());
            text.append(value).append(texts.get(i + 1));
        }
        return text.toString();
    }

    public List<Expression> expressions() {
        return expressions;
    }

    /** The variables that it reads. */
    public Set<String> variables() {
        Set<String> variables = new LinkedHashSet<>();
        expressions.forEach(expression -> variables.addAll(expression.variables()));
        return variables;
    }
}
