package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Equality, order and membership, in which ints and decimals mix freely. */
final class Comparison {
    private Comparison() {}

    static boolean equal(Evaluation in, @Nullable Object left, @Nullable Object right) {
        in.spendBytes(Math.min(Values.size(left), Values.size(right)));
        return Values.equal(left, right);
    }

    static int order(Evaluation in, @Nullable Object left, @Nullable Object right) {
        in.spend(1);
        if (left instanceof Long a && right instanceof Long b) {
            return a.compareTo(b);
        }
        if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
            in.spendBytes(Math.max(Values.size(left), Values.size(right)) - Long.BYTES);
            return Numbers.decimal(left).compareTo(Numbers.decimal(right));
        }
        if (left instanceof String a && right instanceof String b) {
            return byCodePoints(in, a, b);
        }
        if (left instanceof Instant a && right instanceof Instant b) {
            return a.compareTo(b);
        }
        if (left instanceof LocalDate a && right instanceof LocalDate b) {
            return a.compareTo(b);
        }
        if (left instanceof Duration a && right instanceof Duration b) {
            return a.compareTo(b);
        }
        if (left instanceof Boolean a && right instanceof Boolean b) {
            return a.compareTo(b);
        }
        throw Operator.mismatch("compare", left, right);
    }

    static boolean isIn(Evaluation in, @Nullable Object wanted, @Nullable Object container) {
        if (container instanceof Map<?, ?> map) {
            return wanted != null && map.containsKey(Access.key(in, wanted));
        }
        if (container instanceof List<?> list) {
            return indexOf(in, list, wanted) >= 0;
        }
        throw new BadValue("'in' needs a list or a map after it, but got " + Values.describe(container) + "."
                + (container instanceof String ? " Search text with text.contains(part)." : ""));
    }

    static long indexOf(Evaluation in, List<?> list, @Nullable Object wanted) {
        for (int i = 0; i < list.size(); i++) {
            if (equal(in, wanted, list.get(i))) {
                return i;
            }
        }
        return -1;
    }

    /** Java's own order puts an emoji before the last letters of the basic plane; CEL's does not. */
    private static int byCodePoints(Evaluation in, String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int at = 0;
        while (at < shorter && a.charAt(at) == b.charAt(at)) {
            at++;
        }
        in.spendBytes(at);
        return at == shorter
                ? Integer.compare(a.length(), b.length())
                : Integer.compare(a.codePointAt(at), b.codePointAt(at));
    }
}
