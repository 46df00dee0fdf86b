package dev.lockstep.core.language;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The keys that one kind of map may have. It is immutable. */
public record Syntax(String name, Map<String, Option> options) {

    public record Option(Shape shape, String description, boolean required) {}

    public static Syntax named(String name) {
        return new Syntax(name, Map.of());
    }

    /** A map that is known by its key, as a step is. */
    public static Syntax keyed(String key, Shape shape, String description) {
        return named(key).required(key, shape, description);
    }

    public Syntax required(String key, Shape shape, String description) {
        return and(new Syntax(name, Map.of(key, new Option(shape, description, true))));
    }

    public Syntax optional(String key, Shape shape, String description) {
        return and(new Syntax(name, Map.of(key, new Option(shape, description, false))));
    }

    public Syntax into(String description) {
        return optional("into", Shape.VARIABLE, "The variable that takes " + description + ".");
    }

    public Syntax waitTimeout() {
        return optional("timeout", Shape.DURATION, "How long to wait before raising the error 'timeout'.");
    }

    public Syntax and(Syntax more) {
        Map<String, Option> all = new LinkedHashMap<>(options);
        more.options.forEach(all::putIfAbsent);
        return new Syntax(name, Collections.unmodifiableMap(all));
    }

    Syntax renamed(String newName) {
        return new Syntax(newName, options);
    }
}
