package dev.lockstep.core.expressions;

import dev.cel.common.ast.CelExpr;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles what the parser yields as a call: an operator, a macro or a function. */
final class Calls {
    private static final Set<String> NAMESPACES = Set.of("math", "lists", "strings", "sets", "cel");

    /** A literal that one of these cannot read is a slip of the pen, and is refused at deployment. */
    private static final Set<String> LITERAL_READERS = Set.of("duration", "timestamp", "date");

    /** CEL's names for types, which are names only beside {@code type(x) ==}. */
    private static final Map<String, String> TYPE_ALIASES =
            Map.of("double", "decimal", "uint", "int", "null_type", "null");

    private Calls() {}

    static Node compile(Compiler compiler, CelExpr expr) {
        List<CelExpr> args = expr.call().args();
        String name = expr.call().function();
        return switch (name) {
            case Access.INDEX, Access.OPTIONAL_INDEX, Access.OPTIONAL_FIELD ->
                Access.compile(compiler, args.get(0), compiler.node(args.get(1)), !name.equals(Access.INDEX));
            case "_&&_" -> Logic.junction(false, compiler.node(args.get(0)), compiler.node(args.get(1)));
            case "_||_" -> Logic.junction(true, compiler.node(args.get(0)), compiler.node(args.get(1)));
            case "_?_:_" ->
                Logic.choice(compiler.node(args.get(0)), compiler.node(args.get(1)), compiler.node(args.get(2)));
            case "!_" -> Logic.not(compiler.node(args.get(0)));
            case "-_" -> {
                Node operand = compiler.node(args.get(0));
                yield in -> Arithmetic.negate(in, operand.evaluate(in));
            }
            default -> {
                Operator operator = Operator.named(name);
                yield operator == null ? named(compiler, expr) : binary(compiler, operator, args.get(0), args.get(1));
            }
        };
    }

    private static Node binary(Compiler compiler, Operator operator, CelExpr first, CelExpr second) {
        Node left = operand(compiler, first, second);
        Node right = operand(compiler, second, first);
        return Folding.fold(new Node[] {left, right}, in -> {
            in.spend(1);
            return operator.apply(in, left.evaluate(in), right.evaluate(in));
        });
    }

    private static Node operand(Compiler compiler, CelExpr operand, CelExpr other) {
        String name = operand.identOrDefault().name();
        boolean namesType = TYPE_ALIASES.containsKey(name) || Type.named(name) != null;
        if (namesType
                && !compiler.isDeclared(name)
                && other.callOrDefault().function().equals("type")) {
            return new Node.Constant(TYPE_ALIASES.getOrDefault(name, name));
        }
        return compiler.node(operand);
    }

    private static Node named(Compiler compiler, CelExpr expr) {
        String name = expr.call().function();
        List<CelExpr> args = new ArrayList<>(expr.call().args());
        CelExpr target = expr.call().target().orElse(null);
        if (target != null) {
            String prefix = target.identOrDefault().name();
            String qualified = prefix + "." + name;
            if (NAMESPACES.contains(prefix) && (!compiler.isDeclared(prefix) || isKnown(qualified))) {
                name = qualified;
            } else {
                args.add(0, target);
            }
        }
        if (Macros.NAMES.contains(name)) {
            return Macros.compile(compiler, expr, name, args);
        }
        Library.Entry function = Library.find(name);
        if (function == null) {
            List<String> known = new ArrayList<>(Library.names());
            known.addAll(Macros.NAMES);
            String mend =
                    isKnown("math." + name) ? " Did you mean 'math." + name + "'?" : Spelling.suggest(name, known);
            // A misspelt macro's variable would be reported as undeclared, so only its target is checked.
            boolean macroLike = args.size() > 2 && args.get(1).getKind() == CelExpr.ExprKind.Kind.IDENT;
            (macroLike ? args.subList(0, 1) : args).forEach(compiler::node);
            return compiler.problem(expr, "There is no function " + Values.quote(name) + "." + mend);
        }
        return function(
                compiler, expr, function, args.stream().map(compiler::node).toArray(Node[]::new));
    }

    private static Node function(Compiler compiler, CelExpr expr, Library.Entry function, Node[] args) {
        if (args.length < function.fewest() || args.length > function.most()) {
            return compiler.problem(
                    expr,
                    "'" + function.name() + "' has the wrong number of arguments. Write " + function.usage() + ".");
        }
        Node call = in -> {
            @Nullable Object[] values = new Object[args.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = args[i].evaluate(in);
            }
            in.spend(1L + values.length);
            return function.body().apply(new Arguments(in, function, values));
        };
        if (!LITERAL_READERS.contains(function.name())) {
            return Folding.fold(args, call);
        }
        try {
            return Folding.foldOrFail(args, call);
        } catch (BadValue e) {
            return compiler.problem(expr, String.valueOf(e.getMessage()));
        }
    }

    private static boolean isKnown(String name) {
        return Library.find(name) != null || Macros.NAMES.contains(name);
    }
}
