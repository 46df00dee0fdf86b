package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It is immutable, so any number of threads can evaluate it. */
public final class Expression {
    private static final int QUOTED_LENGTH = 200;

    private final String source;
    private final Node root;
    private final int locals;
    private final Set<String> variables;

    Expression(String source, Node root, int locals, Set<String> variables) {
        this.source = source;
        this.root = root;
        this.locals = locals;
        this.variables = Collections.unmodifiableSet(variables);
    }

    /**
     * Compiles an expression, with or without {@code ${ }} around it. {@code instance} is always visible.
     *
     * @throws BadExpression with every problem
     */
    public static Expression compile(String source, Set<String> visible) {
        return new Compiler(new Syntax(Placeholders.unwrapped(source)), visible).compile();
    }

    /** Whether a variable can have this name. */
    public static boolean isName(String text) {
        return Syntax.isName(text);
    }

    /** Compares two values as {@code <} does, and throws {@link BadValue} where that cannot. */
    public static int order(@Nullable Object left, @Nullable Object right) {
        return Comparison.order(new Evaluation(Folding.NOTHING, 0, Limits.EXPRESSION_COST), left, right);
    }

    /** Loads the parser and the functions, so that the first workflow does not wait for that. */
    public static void warmUp() {
        compile("[1, 2.5].map(n, {'n': n * 2})[0].n > 1 && 'a'.matches('a') && json('[1]') != null", Set.of());
    }

    /**
     * Yields the value.
     *
     * @throws BadValue saying what went wrong, and in which expression; {@link TooLarge} if it passed a limit
     */
    public @Nullable Object evaluate(Bindings bindings) {
        try {
            return root.evaluate(new Evaluation(bindings, locals, Limits.EXPRESSION_COST));
        } catch (TooLarge e) {
            throw new TooLarge(located(e.getMessage()));
        } catch (BadValue e) {
            throw new BadValue(located(e.getMessage()), e);
        }
    }

    /** Evaluates a condition. */
    public boolean test(Bindings bindings) {
        Object value = evaluate(bindings);
        if (value instanceof Boolean holds) {
            return holds;
        }
        throw new BadValue(located("A condition must be a bool, but this is " + Values.describe(value) + "."));
    }

    /** The variables that it reads. */
    public Set<String> variables() {
        return variables;
    }

    private String located(@Nullable String problem) {
        String text = toString().replaceAll("\\s*\\R\\s*", " ");
        if (text.codePointCount(0, text.length()) > QUOTED_LENGTH) {
            text = text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "...";
        }
        return problem + " In: " + text;
    }

    @Override
    public String toString() {
        return source.strip();
    }
}
