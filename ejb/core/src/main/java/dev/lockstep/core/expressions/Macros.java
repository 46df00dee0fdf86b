package dev.lockstep.core.expressions;

import dev.cel.common.ast.CelExpr;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The calls whose arguments are not simply evaluated first: loops, {@code has}, {@code orValue} and {@code cel.bind}. */
final class Macros {
    /** The arguments count the list or map that the macro is called on. */
    private record Shape(int fewest, int most, String usage) {}

    private static final Map<String, Shape> SHAPES = Map.ofEntries(
            Map.entry("has", new Shape(1, 1, "has(map.key)")),
            Map.entry("orValue", new Shape(2, 2, "value.orValue(fallback)")),
            Map.entry("cel.bind", new Shape(3, 3, "cel.bind(name, value, result)")),
            Map.entry("all", new Shape(3, 4, "list.all(item, condition)")),
            Map.entry("exists", new Shape(3, 4, "list.exists(item, condition)")),
            Map.entry("exists_one", new Shape(3, 4, "list.exists_one(item, condition)")),
            Map.entry("existsOne", new Shape(3, 4, "list.existsOne(item, condition)")),
            Map.entry("filter", new Shape(3, 3, "list.filter(item, condition)")),
            Map.entry("map", new Shape(3, 4, "list.map(item, result)")),
            Map.entry("sortBy", new Shape(3, 3, "list.sortBy(item, key)")),
            Map.entry("transformList", new Shape(4, 5, "list.transformList(index, item, result)")),
            Map.entry("transformMap", new Shape(4, 5, "map.transformMap(key, value, result)")));

    static final Set<String> NAMES = SHAPES.keySet();

    private Macros() {}

    static Node compile(Compiler compiler, CelExpr expr, String name, List<CelExpr> args) {
        Shape shape = Objects.requireNonNull(SHAPES.get(name));
        if (args.size() < shape.fewest
                || args.size() > shape.most
                || (name.equals("has") && args.get(0).getKind() != CelExpr.ExprKind.Kind.SELECT)) {
            return compiler.problem(expr, "'" + name + "' has the wrong arguments. Write " + shape.usage + ".");
        }
        return switch (name) {
            case "has" ->
                has(
                        compiler.node(args.get(0).select().operand()),
                        args.get(0).select().field());
            case "orValue" -> orValue(compiler.node(args.get(0)), compiler.node(args.get(1)));
            case "cel.bind" -> bind(compiler, args);
            default -> loop(compiler, name, args);
        };
    }

    private static Node has(Node operand, String key) {
        return in -> {
            Object value = operand.evaluate(in);
            return value != null && Values.asMap(value, "What has() looks into").containsKey(key);
        };
    }

    private static Node orValue(Node operand, Node fallback) {
        return in -> {
            in.spend(1);
            Object value = operand.evaluate(in);
            return value != null ? value : fallback.evaluate(in);
        };
    }

    private static Node bind(Compiler compiler, List<CelExpr> args) {
        Node value = compiler.node(args.get(1));
        int slot = compiler.declare(args.get(0));
        Node result = compiler.node(args.get(2));
        compiler.forget(slot);
        return in -> {
            in.spend(1);
            in.locals[slot] = value.evaluate(in);
            return result.evaluate(in);
        };
    }

    private static Node loop(Compiler compiler, String name, List<CelExpr> args) {
        boolean paired = name.startsWith("transform") || (args.size() == 4 && !name.equals("map"));
        Node range = compiler.node(args.get(0));
        int slot = compiler.declare(args.get(1));
        if (paired) {
            compiler.declare(args.get(2));
        }
        List<Node> rest = args.stream().skip(paired ? 3 : 2).map(compiler::node).toList();
        compiler.forget(slot);

        Loop loop = new Loop(name, range, slot, paired);
        Node last = rest.get(rest.size() - 1);
        Node filter = rest.size() == 2 ? rest.get(0) : new Node.Constant(true);
        return switch (name) {
            case "all" -> in -> loop.quantify(in, last, false);
            case "exists" -> in -> loop.quantify(in, last, true);
            case "exists_one", "existsOne" ->
                in -> loop.collect(in, last, filter).size() == 1;
            case "filter" -> in -> loop.collect(in, last, each -> each.locals[slot]);
            case "sortBy" -> in -> loop.sort(in, last);
            case "transformMap" -> in -> loop.collectMembers(in, filter, last);
            default -> in -> loop.collect(in, filter, last);
        };
    }
}
