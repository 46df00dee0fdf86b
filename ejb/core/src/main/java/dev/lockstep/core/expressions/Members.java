package dev.lockstep.core.expressions;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers which members of one variable some expressions read, so that no more than those need be kept for them. */
public final class Members {
    private final Set<String> variables;
    private final Set<String> names = new LinkedHashSet<>();
    private boolean all;

    /** @param variables names for maps that have the same members */
    public Members(Set<String> variables) {
        this.variables = variables;
    }

    public Members add(Expression expression) {
        if (expression.variables().stream().anyMatch(variables::contains)) {
            walk(new Syntax(expression.toString()).root());
        }
        return this;
    }

    /** Whether a variable is used whole, or with a key that only the run will show. Then the names say nothing. */
    public boolean all() {
        return all;
    }

    public Set<String> names() {
        return all ? Set.of() : names;
    }

    private void walk(CelExpr expr) {
        switch (expr.getKind()) {
            case IDENT -> all |= isVariable(expr);
            case SELECT -> {
                if (isVariable(expr.select().operand())) {
                    names.add(expr.select().field());
                } else {
                    walk(expr.select().operand());
                }
            }
            case CALL -> call(expr.call());
            case LIST -> expr.list().elements().forEach(this::walk);
            case MAP ->
                expr.map().entries().forEach(entry -> {
                    walk(entry.key());
                    walk(entry.value());
                });
            default -> {}
        }
    }

    private void call(CelExpr.CelCall call) {
        List<CelExpr> args = call.args();
        switch (call.function()) {
            case Access.INDEX, Access.OPTIONAL_INDEX, Access.OPTIONAL_FIELD -> {
                if (isVariable(args.get(0)) && is(args.get(1), CelConstant.Kind.STRING_VALUE)) {
                    names.add(args.get(1).constant().stringValue());
                    return;
                }
            }
            case "_==_", "_!=_" -> {
                if (args.stream().anyMatch(this::isVariable)
                        && args.stream().anyMatch(arg -> is(arg, CelConstant.Kind.NULL_VALUE))) {
                    return;
                }
            }
            default -> {}
        }
        call.target().ifPresent(this::walk);
        args.forEach(this::walk);
    }

    private boolean isVariable(CelExpr expr) {
        return variables.contains(expr.identOrDefault().name());
    }

    private static boolean is(CelExpr expr, CelConstant.Kind kind) {
        return expr.getKind() == CelExpr.ExprKind.Kind.CONSTANT
                && expr.constant().getKind() == kind;
    }
}
