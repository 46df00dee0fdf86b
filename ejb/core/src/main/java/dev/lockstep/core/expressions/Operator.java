package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operator that takes the values of both its sides. */
interface Operator {

    Object apply(Evaluation in, @Nullable Object left, @Nullable Object right);

    /** By the name that CEL's parser gives it. */
    static @Nullable Operator named(String name) {
        return switch (name) {
            case "_+_" -> Arithmetic::add;
            case "_-_" -> Arithmetic::subtract;
            case "_*_" -> Arithmetic::multiply;
            case "_/_" -> Arithmetic::divide;
            case "_%_" -> Arithmetic::remainder;
            case "_==_" -> Comparison::equal;
            case "_!=_" -> (in, left, right) -> !Comparison.equal(in, left, right);
            case "_<_" -> (in, left, right) -> Comparison.order(in, left, right) < 0;
            case "_<=_" -> (in, left, right) -> Comparison.order(in, left, right) <= 0;
            case "_>_" -> (in, left, right) -> Comparison.order(in, left, right) > 0;
            case "_>=_" -> (in, left, right) -> Comparison.order(in, left, right) >= 0;
            case "@in" -> Comparison::isIn;
            default -> null;
        };
    }

    /** The error for two values that do not go together, with the conversion that is probably missing. */
    static BadValue mismatch(String verb, @Nullable Object left, @Nullable Object right) {
        String mend = "";
        if (left instanceof String != right instanceof String && left != null && right != null) {
            Object other = left instanceof String ? right : left;
            boolean readable = !(other instanceof List<?> || other instanceof Map<?, ?>);
            mend = " Convert one of them, with string(x)" + (readable ? " or " + Values.typeName(other) + "(x)." : ".");
        } else if ((left instanceof Instant && right instanceof LocalDate)
                || (left instanceof LocalDate && right instanceof Instant)) {
            mend = " Convert one of them, with date(x, zone) or timestamp(x, zone).";
        }
        return new BadValue(
                "Cannot " + verb + " " + Values.describe(left) + " and " + Values.describe(right) + "." + mend);
    }
}
