package dev.lockstep.core.expressions;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a syntax tree into nodes, resolving every name and collecting every problem. */
final class Compiler {
    private static final Node NULL = new Node.Constant(null);

    private final Syntax syntax;
    private final Set<String> visible;
    private final Set<String> read = new LinkedHashSet<>();
    private final List<Issue> issues = new ArrayList<>();

    /** The macros' variables in scope, innermost last. A name's position is its slot in the evaluation. */
    private final List<String> locals = new ArrayList<>();

    private int slots;

    Compiler(Syntax syntax, Set<String> visible) {
        this.syntax = syntax;
        this.visible = visible;
    }

    Expression compile() {
        Node root = node(syntax.root());
        if (!issues.isEmpty()) {
            throw new BadExpression(issues);
        }
        return new Expression(syntax.text, root, slots, read);
    }

    Node node(CelExpr expr) {
        return switch (expr.getKind()) {
            case CONSTANT -> literal(expr);
            case IDENT -> variable(expr);
            case SELECT ->
                Access.compile(
                        this,
                        expr.select().operand(),
                        new Node.Constant(expr.select().field()),
                        false);
            case CALL -> Calls.compile(this, expr);
            case LIST -> list(expr.list());
            case MAP -> map(expr.map());
            default -> problem(expr, "Expressions cannot make objects. Write a map, as in {'name': value}.");
        };
    }

    /** Notes the problem, and yields a node that lets the rest be checked. */
    Node problem(CelExpr at, String message) {
        issues.add(new Issue(syntax.offsetOf(at), message));
        return in -> null;
    }

    boolean isDeclared(String name) {
        return locals.contains(name) || visible.contains(name) || name.equals("instance");
    }

    /** Brings a macro's variable into scope until {@link #forget}, and yields its slot. */
    int declare(CelExpr name) {
        if (name.getKind() != CelExpr.ExprKind.Kind.IDENT) {
            problem(name, "A variable's name must stand here, as in items.map(item, item.price).");
        }
        locals.add(name.identOrDefault().name());
        slots = Math.max(slots, locals.size());
        return locals.size() - 1;
    }

    /** Takes this slot and those after it out of scope. */
    void forget(int slot) {
        locals.subList(slot, locals.size()).clear();
    }

    private Node literal(CelExpr expr) {
        CelConstant constant = expr.constant();
        try {
            return switch (constant.getKind()) {
                case NULL_VALUE -> NULL;
                case BOOLEAN_VALUE -> new Node.Constant(constant.booleanValue());
                case INT64_VALUE -> new Node.Constant(constant.int64Value());
                case UINT64_VALUE ->
                    new Node.Constant(Values.of(constant.uint64Value().bigIntegerValue()));
                case DOUBLE_VALUE -> new Node.Constant(syntax.decimalAt(expr));
                case STRING_VALUE -> new Node.Constant(Values.of(constant.stringValue()));
                default -> problem(expr, "Workflows have no bytes. Write a string, without the 'b'.");
            };
        } catch (BadValue e) {
            return problem(expr, String.valueOf(e.getMessage()));
        }
    }

    private Node variable(CelExpr expr) {
        String name = expr.ident().name();
        int slot = locals.lastIndexOf(name);
        if (slot >= 0) {
            return in -> in.locals[slot];
        }
        if (!isDeclared(name)) {
            List<String> known = new ArrayList<>(visible);
            known.addAll(locals);
            known.addAll(List.of("instance", "true", "false", "null"));
            String mend = Spelling.suggest(name, known);
            if (mend.isEmpty()) {
                mend = name.equals("now")
                        ? " Write now()."
                        : " Declare it under 'vars' or 'input', or quote it if it is text.";
            }
            return problem(expr, "The variable " + Values.quote(name) + " is not declared." + mend);
        }
        read.add(name);
        return in -> {
            Object value = in.bindings.variable(name);
            return value instanceof String || value instanceof Long ? value : Values.of(value);
        };
    }

    private Node list(CelExpr.CelList list) {
        Node[] items = list.elements().stream().map(this::node).toArray(Node[]::new);
        Set<Integer> optional = Set.copyOf(list.optionalIndices());
        return Folding.fold(items, in -> {
            Items made = new Items(in);
            for (int i = 0; i < items.length; i++) {
                Object item = items[i].evaluate(in);
                in.spend(1);
                if (item != null || !optional.contains(i)) {
                    made.add(item);
                }
            }
            return made.toList();
        });
    }

    private Node map(CelExpr.CelMap map) {
        List<CelExpr.CelMap.Entry> entries = map.entries();
        Node[] parts = entries.stream()
                .flatMap(entry -> Stream.of(node(entry.key()), node(entry.value())))
                .toArray(Node[]::new);
        return Folding.fold(parts, in -> {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int i = 0; i < entries.size(); i++) {
                String key = Access.key(in, parts[2 * i].evaluate(in));
                Object value = parts[2 * i + 1].evaluate(in);
                if (members.containsKey(key)) {
                    throw new BadValue("The map has the key " + Values.quote(key) + " twice.");
                }
                if (value != null || !entries.get(i).optionalEntry()) {
                    members.put(key, value);
                }
            }
            return in.map(members);
        });
    }
}
