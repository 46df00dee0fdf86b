package dev.lockstep.core.expressions;

import dev.cel.common.ast.CelExpr;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reading a member of a map or an item of a list. After {@code .?} or {@code [?}, what is not there is null. */
final class Access {
    static final String INDEX = "_[_]";
    static final String OPTIONAL_INDEX = "_[?_]";
    static final String OPTIONAL_FIELD = "_?._";

    private static final int KEYS_SEARCHED_FOR_A_SUGGESTION = 200;

    private Access() {}

    static Node compile(Compiler compiler, CelExpr operand, Node key, boolean optional) {
        Node container = compiler.node(operand);
        boolean lenient = optional || isOptional(operand);
        String name = nameOf(operand);
        return in -> read(in, container.evaluate(in), key.evaluate(in), lenient, name);
    }

    /** Keys are text, as in JSON. An int, a bool or a date stands for its text. */
    static String key(Evaluation in, @Nullable Object key) {
        if (key instanceof String text) {
            in.spendBytes(text.length());
            return text;
        }
        Object plain = key instanceof Boolean || key instanceof LocalDate ? key : Numbers.exactInt(key);
        if (plain == null) {
            throw new BadValue("A map's key must be a string, but this is " + Values.describe(key) + ".");
        }
        return plain.toString();
    }

    private static @Nullable Object read(
            Evaluation in, @Nullable Object container, @Nullable Object key, boolean lenient, String name) {
        in.spend(1);
        if (container instanceof Map<?, ?> map) {
            String text = key(in, key);
            Object member = map.get(text);
            if (member != null || lenient || map.containsKey(text)) {
                return member;
            }
            throw noSuchKey(in, Values.asMap(map, name), text, name);
        }
        Long index = Numbers.exactInt(key);
        if (container instanceof List<?> list && index != null) {
            if (index >= 0 && index < list.size()) {
                return list.get(index.intValue());
            }
            if (lenient) {
                return null;
            }
            throw new BadValue("There is no item " + index + " in " + name + ", whose size is " + list.size()
                    + ". Items count from 0.");
        }
        if (container == null && lenient) {
            return null;
        }
        throw new BadValue("Cannot read " + Values.quote(Values.text(key)) + " from " + name + ", which is "
                + Values.describe(container) + ".");
    }

    private static BadValue noSuchKey(Evaluation in, Map<String, @Nullable Object> map, String key, String name) {
        String mend = "";
        if (map.size() <= KEYS_SEARCHED_FOR_A_SUGGESTION) {
            in.spend(map.size() * (long) Math.min(key.length(), 100));
            mend = Spelling.suggest(key, map.keySet());
        }
        return new BadValue("There is no key " + Values.quote(key) + " in " + name + "."
                + (mend.isEmpty() ? " If it may be missing, test with has(), or read it with '.?'." : mend));
    }

    private static boolean isOptional(CelExpr expr) {
        return switch (expr.getKind()) {
            case SELECT -> isOptional(expr.select().operand());
            case CALL ->
                switch (expr.call().function()) {
                    case OPTIONAL_FIELD, OPTIONAL_INDEX -> true;
                    case INDEX -> isOptional(expr.call().args().get(0));
                    default -> false;
                };
            default -> false;
        };
    }

    private static String nameOf(CelExpr expr) {
        return switch (expr.getKind()) {
            case IDENT -> Values.quote(expr.ident().name());
            case SELECT -> Values.quote(expr.select().field());
            default -> "the value";
        };
    }
}
