package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Rounding, and CEL's math extension on exact numbers. */
final class MathFunctions {
    private static final int ROOT_COST = 200;

    private MathFunctions() {}

    static void addTo(Library library) {
        library.add("round", "round(x, places)", 1, 2, a -> round(a, RoundingMode.HALF_UP));
        library.add("roundEven", "roundEven(x, places)", 1, 2, a -> round(a, RoundingMode.HALF_EVEN));
        library.add("math.round", "math.round(x, places)", 1, 2, a -> round(a, RoundingMode.HALF_UP));
        library.add("math.ceil", "math.ceil(x, places)", 1, 2, a -> round(a, RoundingMode.CEILING));
        library.add("math.floor", "math.floor(x, places)", 1, 2, a -> round(a, RoundingMode.FLOOR));
        library.add("math.trunc", "math.trunc(x, places)", 1, 2, a -> round(a, RoundingMode.DOWN));
        library.add(
                "math.abs",
                "math.abs(x)",
                1,
                1,
                a -> a.number(0).signum() < 0 ? Arithmetic.negate(a.in, a.get(0)) : a.get(0));
        library.add("math.sign", "math.sign(x)", 1, 1, a -> (long) a.number(0).signum());
        library.add("math.sqrt", "math.sqrt(x)", 1, 1, MathFunctions::squareRoot);
        library.add("math.greatest", "math.greatest(x, y, ...)", 1, Integer.MAX_VALUE, a -> extreme(a, 1));
        library.add("math.least", "math.least(x, y, ...)", 1, Integer.MAX_VALUE, a -> extreme(a, -1));
        library.add("math.isNaN", "math.isNaN(x)", 1, 1, a -> !isFinite(a));
        library.add("math.isInf", "math.isInf(x)", 1, 1, a -> !isFinite(a));
        library.add("math.isFinite", "math.isFinite(x)", 1, 1, MathFunctions::isFinite);
        library.add("math.bitAnd", "math.bitAnd(x, y)", 2, 2, a -> a.integer(0) & a.integer(1));
        library.add("math.bitOr", "math.bitOr(x, y)", 2, 2, a -> a.integer(0) | a.integer(1));
        library.add("math.bitXor", "math.bitXor(x, y)", 2, 2, a -> a.integer(0) ^ a.integer(1));
        library.add("math.bitNot", "math.bitNot(x)", 1, 1, a -> ~a.integer(0));
        library.add("math.bitShiftLeft", "math.bitShiftLeft(x, bits)", 2, 2, a -> shift(a, (x, bits) -> x << bits));
        library.add("math.bitShiftRight", "math.bitShiftRight(x, bits)", 2, 2, a -> shift(a, (x, bits) -> x >>> bits));
    }

    static Object intIfWhole(BigDecimal number) {
        Long whole = Numbers.exactInt(number);
        return whole != null ? whole : number;
    }

    private static Object round(Arguments a, RoundingMode mode) {
        if (!a.has(1)) {
            return intIfWhole(a.number(0).setScale(0, mode));
        }
        int places = a.between(1, -Limits.DIGITS, Limits.EXPONENT);
        a.in.spendBytes(Math.abs(places));
        return Numbers.checked(a.number(0).setScale(places, mode));
    }

    private static Object squareRoot(Arguments a) {
        BigDecimal number = a.number(0);
        if (number.signum() < 0) {
            throw a.wrong(0, "a number that is not negative");
        }
        a.in.spend(ROOT_COST);
        return Numbers.checked(number.sqrt(MathContext.DECIMAL128));
    }

    private static @Nullable Object extreme(Arguments a, int direction) {
        List<@Nullable Object> candidates = !a.has(1) && a.get(0) instanceof List<?> ? a.list(0) : a.all();
        if (candidates.isEmpty()) {
            throw new BadValue("An empty list has no greatest or least item.");
        }
        Object best = candidates.get(0);
        for (Object candidate : candidates) {
            if (Integer.signum(Comparison.order(a.in, candidate, best)) == direction) {
                best = candidate;
            }
        }
        return best;
    }

    /** Every exact number is. */
    private static boolean isFinite(Arguments a) {
        return Numbers.isNumber(a.number(0));
    }

    private static long shift(Arguments a, LongBinaryOperator shift) {
        long number = a.integer(0);
        int bits = a.between(1, 0, Integer.MAX_VALUE);
        return bits >= Long.SIZE ? 0 : shift.applyAsLong(number, bits);
    }
}
