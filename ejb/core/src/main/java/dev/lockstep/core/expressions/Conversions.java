package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** The functions that turn one type into another. Those for times are in {@link TimeFunctions}. */
final class Conversions {
    private Conversions() {}

    static void addTo(Library library) {
        library.add("int", "int(x)", 1, 1, Conversions::toInt);
        library.add("decimal", "decimal(x)", 1, 1, Conversions::toDecimal);
        library.add("double", "double(x)", 1, 1, Conversions::toDecimal);
        library.add("string", "string(x)", 1, 1, a -> a.in.text(a.get(0)));
        library.add("bool", "bool(x)", 1, 1, Conversions::toBool);
        library.add("dyn", "dyn(x)", 1, 1, a -> a.get(0));
        library.add("type", "type(x)", 1, 1, a -> Values.typeName(a.get(0)));
        library.add("hasValue", "x.hasValue()", 1, 1, a -> a.get(0) != null);
        library.add("json", "json(text)", 1, 1, a -> {
            Object value = Json.parse(a.string(0));
            // Parsed maps and lists take several times the room that their size says.
            a.in.spendBytes(Values.size(value) * Evaluation.OBJECT / 2);
            return value;
        });
        library.add("toJson", "toJson(x)", 1, 1, Conversions::toJson);
    }

    static String toJson(Arguments a) {
        String text = Json.write(a.get(0));
        a.in.spendText(text.length());
        a.in.spendBytes(Values.size(a.get(0)));
        return text;
    }

    private static Object toInt(Arguments a) {
        Object value = a.get(0);
        if (value instanceof Instant instant) {
            return instant.getEpochSecond();
        }
        if (value instanceof String) {
            try {
                return Long.parseLong(a.string(0));
            } catch (NumberFormatException e) {
                throw a.wrong(0, "the digits of a 64-bit whole number");
            }
        }
        Long whole = Numbers.exactInt(a.number(0).setScale(0, RoundingMode.DOWN));
        if (whole == null) {
            throw Arithmetic.overflow();
        }
        return whole;
    }

    private static BigDecimal toDecimal(Arguments a) {
        return a.get(0) instanceof String ? a.in.decimal(Numbers.parse(a.string(0))) : a.number(0);
    }

    private static Object toBool(Arguments a) {
        if (a.get(0) instanceof Boolean bool) {
            return bool;
        }
        return switch (a.string(0)) {
            case "true", "True", "TRUE", "t", "1" -> true;
            case "false", "False", "FALSE", "f", "0" -> false;
            default -> throw a.wrong(0, "'true' or 'false'");
        };
    }
}
