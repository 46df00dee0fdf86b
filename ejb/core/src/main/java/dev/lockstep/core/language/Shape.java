package dev.lockstep.core.language;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an option's value looks like, as JSON Schema.
 *
 * @param syntaxes the maps that it may hold
 * @param choices the words of which it must be one, the default first; else empty
 */
public record Shape(Map<String, Object> schema, List<Syntax> syntaxes, List<String> choices) {
    public static final Shape VALUE = of(Map.of());
    public static final Shape TEXT = typed("string", "number", "boolean");
    public static final Shape NAME = typed("string", "number");
    public static final Shape VARIABLE = typed("string");
    public static final Shape CONDITION = typed("string", "boolean");
    public static final Shape DURATION = typed("string", "integer");
    public static final Shape NUMBER = typed("number", "string");
    public static final Shape FLAG = typed("boolean");
    public static final Shape TRUE = of(Map.of("const", true));
    public static final Shape ERROR_TYPES = typed("string", "array");

    /** A map that is written out. */
    public static final Shape VALUES = typed("object", "null");

    /** A map or list, or an expression that yields one. */
    public static final Shape MAP = typed("object", "string", "null");

    public static final Shape LIST = typed("array", "string");
    public static final Shape STEPS = of(Map.of("$ref", "#/$defs/steps"));
    public static final Shape BRANCHES = of(Map.of("$ref", "#/$defs/branches"));

    public static Shape oneOf(String... choices) {
        return new Shape(Map.of("enum", List.of(choices)), List.of(), List.of(choices));
    }

    public static Shape of(Syntax syntax) {
        return new Shape(reference(syntax), List.of(syntax), List.of());
    }

    public static Shape listOf(Syntax... syntaxes) {
        List<Object> references =
                Stream.of(syntaxes).<Object>map(Shape::reference).toList();
        Object items = references.size() == 1 ? references.get(0) : Map.of("anyOf", references);
        return new Shape(new TreeMap<>(Map.of("type", "array", "items", items)), List.of(syntaxes), List.of());
    }

    public static Shape mapOf(Shape member) {
        return new Shape(
                new TreeMap<>(Map.of("type", List.of("object", "null"), "additionalProperties", member.schema)),
                member.syntaxes,
                List.of());
    }

    public Shape or(Shape other) {
        return new Shape(
                Map.of("anyOf", List.of(schema, other.schema)),
                Stream.concat(syntaxes.stream(), other.syntaxes.stream()).toList(),
                List.of());
    }

    public Shape orNull() {
        return or(typed("null"));
    }

    /** Whether it is a list of steps, or holds maps that have one. */
    public boolean holdsSteps() {
        return equals(STEPS)
                || equals(BRANCHES)
                || syntaxes.stream()
                        .flatMap(syntax -> syntax.options().values().stream())
                        .anyMatch(option -> option.shape().holdsSteps());
    }

    static Map<String, Object> reference(Syntax syntax) {
        return Map.of("$ref", "#/$defs/" + syntax.name());
    }

    private static Shape typed(String... types) {
        return of(Map.of("type", types.length == 1 ? types[0] : List.of(types)));
    }

    private static Shape of(Map<String, Object> schema) {
        return new Shape(schema, List.of(), List.of());
    }
}
