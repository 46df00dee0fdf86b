package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map in a definition that has been checked against its {@link Syntax}, and the ways to read its values. */
public abstract sealed class Options permits Clause {
    final Reading reading;
    final Node.Mapping node;
    final Syntax syntax;
    final Context context;

    Options(Reading reading, Node.Mapping node, Syntax syntax, Context context) {
        this.reading = reading;
        this.node = node;
        this.syntax = syntax;
        this.context = context;
    }

    public boolean has(String key) {
        return get(key) != null;
    }

    /** Notes a problem at the key, or at the map if it has no such key. */
    public void problem(String key, String message) {
        Node.Entry entry = node.entries().get(key);
        reading.problems.add(entry == null ? node : entry.key(), message);
    }

    /** Notes a problem at a key of the map that is under {@code key}. */
    public void problem(String key, String member, String message) {
        Node.Entry entry = get(key) instanceof Node.Mapping map ? map.entries().get(member) : null;
        reading.problems.add(entry == null ? node : entry.key(), message);
    }

    /** Null when absent. */
    public Formula value(String key) {
        Node value = get(key);
        return value == null ? Formula.NULL : formulas().value(value);
    }

    /** A value that will be taken as text. A number keeps the digits that were written. */
    public Formula text(String key) {
        return get(key) instanceof Node.Scalar scalar && !scalar.isNull()
                ? formulas().text(scalar)
                : value(key);
    }

    /** For an option where constant text that spells a variable is surely a slip. */
    public void refuseBareVariable(String key) {
        String text = source(key);
        int dot = text.indexOf('.');
        if (context.names().contains(dot < 0 ? text : text.substring(0, dot)) && !text.contains("${")) {
            problem(key, "This is the text " + Values.quote(text) + ". For the variable, write ${" + text + "}.");
        }
    }

    public void refuseEmpty(String key, String mend) {
        Node value = get(key);
        if ((value instanceof Node.Sequence list && list.items().isEmpty())
                || (value instanceof Node.Mapping map && map.entries().isEmpty())
                || (value != null && value.isNull())) {
            problem(key, "'" + key + "' is empty. " + mend);
        }
    }

    /** The members of a map that must be written out. */
    public Map<String, Formula> values(String key) {
        Map<String, Formula> values = new LinkedHashMap<>();
        members(key).forEach((name, entry) -> values.put(name, formulas().value(entry.value())));
        return values;
    }

    /** The keys of the map under {@code key}, if it is written out. */
    public Set<String> keys(String key) {
        return get(key) instanceof Node.Mapping map ? map.entries().keySet() : Set.of();
    }

    /** A required option. */
    public <T> Setting<T> setting(String key, Function<Object, T> conversion) {
        Node value = get(key);
        if (value == null) {
            return new Setting<>(key, Formula.NULL, conversion, null);
        }
        Formula formula = isTextual(key) ? text(key) : value(key);
        T constant = null;
        if (formula instanceof Formula.Constant known) {
            try {
                if (known.value() == null) {
                    throw new BadValue(
                            "'" + key + "' needs a value. " + option(key).description());
                }
                constant = Setting.convert(key, known.value(), conversion);
            } catch (BadValue e) {
                reading.problems.add(value, String.valueOf(e.getMessage()));
            }
        }
        return new Setting<>(key, formula, conversion, constant);
    }

    public <T> Setting<T> setting(String key, Function<Object, T> conversion, T fallback) {
        return isEmpty(key) ? new Setting<>(key, Formula.NULL, conversion, fallback) : setting(key, conversion);
    }

    public <T> @Nullable Setting<T> optional(String key, Function<Object, T> conversion) {
        return isEmpty(key) ? null : setting(key, conversion);
    }

    /** A value that must be known at deployment. Null when it is absent or wrong. */
    public <T> @Nullable T literal(String key, Function<Object, T> conversion) {
        Setting<T> setting = setting(key, conversion);
        if (setting.constant() == null && source(key).contains("${")) {
            problem(key, "'" + key + "' must be known at deployment. Write it out, without ${ }.");
        }
        return setting.constant();
    }

    /** The text as it was written; empty when it is absent or not text. */
    public String source(String key) {
        return get(key) instanceof Node.Scalar scalar ? scalar.text() : "";
    }

    /** One of the words that the option's shape lists; the first when absent. */
    public String choice(String key) {
        List<String> choices = option(key).shape().choices();
        String word = source(key);
        if (has(key) && !choices.contains(word)) {
            problem(
                    key,
                    "'" + key + "' cannot be " + Values.quote(word) + "." + Spelling.suggest(word, choices)
                            + " It is one of: " + String.join(", ", choices) + ".");
        }
        return choices.contains(word) ? word : choices.get(0);
    }

    public boolean flag(String key, boolean fallback) {
        Node value = get(key);
        if (value instanceof Node.Scalar scalar && scalar.value() instanceof Boolean flag) {
            return flag;
        }
        if (value != null) {
            reading.problems.add(value, "'" + key + "' must be true or false, but is " + value.describe() + ".");
        }
        return fallback;
    }

    /** For a step that takes no value. */
    public void expectTrue(String key) {
        if (!(get(key) instanceof Node.Scalar scalar && Boolean.TRUE.equals(scalar.value()))) {
            problem(key, "Write '" + key + ": true'. To do it only sometimes, put it beneath an 'if'.");
        }
    }

    public Condition condition(String key) {
        Condition condition = optionalCondition(key);
        return condition == null ? bindings -> false : condition;
    }

    public @Nullable Condition optionalCondition(String key) {
        Node value = get(key);
        return value == null ? null : formulas().condition(value);
    }

    public @Nullable Target target(String key) {
        Node value = get(key);
        return value == null ? null : formulas().target(value);
    }

    /** A map from targets to their values, in the order written. */
    public Map<Target, Formula> assignments(String key) {
        Map<Target, Formula> assignments = new LinkedHashMap<>();
        members(key)
                .values()
                .forEach(entry -> assignments.put(
                        formulas().target(entry.key()), formulas().value(entry.value())));
        return assignments;
    }

    /** The name that the option gives to a new variable. */
    public @Nullable String newName(String key) {
        Node value = get(key);
        if (value instanceof Node.Scalar name) {
            formulas().checkName(name);
            return name.text();
        }
        if (value != null) {
            reading.problems.add(value, "'" + key + "' must be a variable's name, but is " + value.describe() + ".");
        }
        return null;
    }

    /** One type or a list of them; empty when absent. */
    public List<String> errorTypes(String key) {
        List<String> types = literal(key, value -> {
            List<?> all = value instanceof List<?> list ? list : List.of(value);
            if (all.isEmpty()) {
                throw new BadValue("An empty list matches nothing. Leave it out to match every error.");
            }
            return all.stream()
                    .map(type -> Settings.errorType(Values.text(type)))
                    .toList();
        });
        if (types == null
                && get(key) instanceof Node.Sequence list
                && !list.items().isEmpty()) {
            problem(key, "'" + key + "' must list the types of error, written out.");
        }
        return types == null ? List.of() : types;
    }

    public Form form(String key) {
        return Forms.read(this, key);
    }

    /** Notes that the definition names something outside itself, if the name is known by now. */
    public void reference(Reference.Kind kind, String key, @Nullable String name) {
        Node value = get(key);
        if (name != null && value != null) {
            reading.references.add(
                    new Reference(kind, name, value.line(), value.column(), context.transaction() != null));
        }
    }

    /** The literal name of something outside the definition; empty when it is wrong. */
    public String named(Reference.Kind kind, String key) {
        String name = literal(key, Settings::foreignName);
        reference(kind, key, name);
        return name == null ? "" : name;
    }

    @Nullable
    Node get(String key) {
        Node.Entry entry = node.entries().get(key);
        return entry == null || !syntax.options().containsKey(key) ? null : entry.value();
    }

    Map<String, Node.Entry> members(String key) {
        Node value = get(key);
        if (value instanceof Node.Mapping map) {
            return map.entries();
        }
        if (value != null && !value.isNull()) {
            reading.problems.add(
                    value, "'" + key + "' must be a map, as in {name: value}, but is " + value.describe() + ".");
        }
        return Map.of();
    }

    List<Node> items(String key) {
        Node value = get(key);
        if (value instanceof Node.Sequence list) {
            return list.items();
        }
        if (value != null) {
            reading.problems.add(
                    value,
                    "'" + key + "' must be a list, but is " + value.describe()
                            + ". Begin each item with '- ', or write [] for none.");
        }
        return List.of();
    }

    Formulas formulas() {
        return new Formulas(reading.problems, context);
    }

    /** An option that is null is as good as absent. */
    private boolean isEmpty(String key) {
        Node value = get(key);
        return value == null || value.isNull();
    }

    private boolean isTextual(String key) {
        Shape shape = option(key).shape();
        return shape.equals(Shape.TEXT) || shape.equals(Shape.NAME);
    }

    private Syntax.Option option(String key) {
        return Objects.requireNonNull(syntax.options().get(key), key);
    }
}
