package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.language.YamlFile;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map in a scenario file. What is wrong is noted as the file's problem, and reading goes on. */
record Fields(YamlFile file, Node node, Map<String, Node.Entry> entries) {
    static Fields of(YamlFile file, Node node) {
        if (node instanceof Node.Mapping map) {
            return new Fields(file, node, map.entries());
        }
        file.problem(node, "A map is needed here, as in {name: value}, but this is " + node.describe() + ".");
        return new Fields(file, node, Map.of());
    }

    /** Refuses every other key. */
    Fields only(Collection<String> known) {
        entries.forEach((key, entry) -> {
            if (!known.contains(key)) {
                file.problem(
                        entry.key(),
                        Values.quote(key) + " is not known here." + Spelling.suggest(key, known) + " The keys are: "
                                + String.join(", ", known) + ".");
            }
        });
        return this;
    }

    /** The first of its keys that names one of these kinds. */
    @Nullable
    String kind(Collection<String> kinds, String what) {
        String kind =
                entries.keySet().stream().filter(kinds::contains).findFirst().orElse(null);
        if (kind == null && node instanceof Node.Mapping) {
            String first = entries.keySet().stream().findFirst().orElse("");
            file.problem(
                    node,
                    Values.quote(first) + " is no kind of " + what + "." + Spelling.suggest(first, kinds)
                            + " The kinds are: " + String.join(", ", kinds) + ".");
        }
        return kind;
    }

    boolean has(String key) {
        return entries.containsKey(key);
    }

    /** The key's value, or the map itself if it has no such key. */
    Node at(String key) {
        Node.Entry entry = entries.get(key);
        return entry == null ? node : entry.value();
    }

    void problem(String key, String message) {
        file.problem(at(key), message);
    }

    /** Required, and as it was written. */
    String text(String key) {
        if (has(key)) {
            return text(at(key));
        }
        if (node instanceof Node.Mapping) {
            problem(key, "'" + key + "' is missing.");
        }
        return "";
    }

    String text(Node value) {
        if (value instanceof Node.Scalar scalar && !scalar.isNull()) {
            return scalar.text();
        }
        file.problem(value, "Text is needed here, but this is " + value.describe() + ".");
        return "";
    }

    @Nullable
    String optionalText(String key) {
        return has(key) ? text(key) : null;
    }

    /** One text, or a list of them. */
    List<String> texts(String key) {
        return oneOrMore(key).stream().map(this::text).toList();
    }

    List<Node> oneOrMore(String key) {
        return at(key) instanceof Node.Sequence || !has(key) ? items(key) : List.of(at(key));
    }

    <T> T parsed(String key, Function<String, T> parser, T fallback) {
        String text = optionalText(key);
        try {
            return text == null ? fallback : parser.apply(text);
        } catch (BadValue e) {
            problem(key, String.valueOf(e.getMessage()));
            return fallback;
        }
    }

    Formula value(String key, String... variables) {
        return has(key) ? file.value(at(key), List.of(variables)) : Formula.NULL;
    }

    /** Empty when absent. */
    Fields map(String key) {
        return has(key) ? of(file, at(key)) : new Fields(file, node, Map.of());
    }

    /** Empty when absent. */
    List<Node> items(String key) {
        if (at(key) instanceof Node.Sequence list) {
            return list.items();
        }
        if (has(key)) {
            problem(key, "'" + key + "' must be a list, but is " + at(key).describe() + ". Begin each item with '- '.");
        }
        return List.of();
    }

    List<Fields> maps(String key) {
        return items(key).stream().map(item -> of(file, item)).toList();
    }
}
