package dev.lockstep.core.values;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that an input or a form's field can declare. */
public enum Type {
    BOOL(Boolean.class),
    INT(Long.class),
    DECIMAL(BigDecimal.class),
    STRING(String.class),
    TIMESTAMP(Instant.class),
    DATE(LocalDate.class),
    DURATION(Duration.class),
    LIST(List.class),
    MAP(Map.class),
    ANY(Object.class);

    private static final List<Type> ALL = List.of(values());

    private final Class<?> java;
    private final String label = name().toLowerCase(Locale.ROOT);

    Type(Class<?> java) {
        this.java = java;
    }

    public static @Nullable Type named(String label) {
        return ALL.stream().filter(type -> type.label.equals(label)).findFirst().orElse(null);
    }

    public static List<String> labels() {
        return ALL.stream().map(Type::label).toList();
    }

    static Type of(Object value) {
        return ALL.stream().filter(type -> type.holds(value)).findFirst().orElse(ANY);
    }

    public String label() {
        return label;
    }

    /** The label with its article: "an int", "a date". */
    public String noun() {
        return this == ANY ? "any value" : (this == INT ? "an " : "a ") + label;
    }

    public boolean holds(@Nullable Object value) {
        return this == ANY || java.isInstance(value);
    }

    /** The value as this type, where nothing is lost or guessed on the way. Null stays null. */
    public @Nullable Object coerce(@Nullable Object value) {
        if (value == null || holds(value)) {
            return value;
        }
        Object converted = switch (this) {
            case INT -> Numbers.exactInt(value);
            case DECIMAL -> value instanceof Long ? Numbers.decimal(value) : null;
            case TIMESTAMP -> value instanceof String text ? Times.timestamp(text) : null;
            case DATE -> value instanceof String text ? Times.date(text) : null;
            case DURATION -> value instanceof String text ? Durations.parse(text) : null;
            default -> null;
        };
        if (converted == null) {
            throw new BadValue("Expected " + noun() + ", but found " + Values.describe(value) + ".");
        }
        return converted;
    }
}
