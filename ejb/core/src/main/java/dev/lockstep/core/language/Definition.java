package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Root;
import dev.lockstep.core.interpreter.Site;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A workflow that has been read and checked. It is immutable, so hosts cache it and share it between threads. */
public final class Definition {
    static final Syntax SYNTAX = Syntax.keyed("workflow", Shape.NAME, "Its name: letters, digits, '-', '_' and '.'.")
            .optional("description", Shape.TEXT, "What it is for.")
            .optional("triggers", TriggerReader.SHAPE, "What starts it, besides a call or a message.")
            .optional("input", Forms.SHAPE, "What a start must give. Inputs are variables of the root scope.")
            .optional("key", Shape.VALUE, "The business key, made from the input. There is one instance for each.")
            .optional("keyReuse", Shape.oneOf("never", "afterEnd"), "Whether a key can start again after its end.")
            .optional("labels", Shape.VALUES, "Names and values by which instances can be searched.")
            .optional("retain", Shape.DURATION, "How long an ended instance is kept: forever, a duration, or none.")
            .optional("vars", Shape.VALUES, "Variables and their first values, evaluated in order.")
            .required("steps", Shape.STEPS, "The list of what it does.")
            .optional("output", Shape.VALUES, "Names and values, evaluated when the instance completes.")
            .optional("onError", Shape.oneOf("fault", "cancel"), "What an uncaught error does to the instance.");

    private final String source;
    private final String name;
    private final @Nullable String description;
    private final Form input;
    private final @Nullable Setting<String> key;
    private final boolean reusesKeys;
    private final @Nullable Duration retain;
    private final Root root;
    private final List<Trigger> triggers;
    private final List<Reference> references;
    private final List<TableUse> tableUses;
    private final Map<String, Step> byPath;
    private final Map<String, Step> byId = new HashMap<>();

    private Definition(String source, Clause document) {
        this.source = source;
        name = Objects.requireNonNullElse(document.literal("workflow", Settings::name), "");
        description = document.source("description").isEmpty() ? null : document.source("description");
        input = document.form("input");
        List<String> inputs = inputNames(document);
        key = document.seeing(inputs).optional("key", Settings::key);
        reusesKeys = document.choice("keyReuse").equals("afterEnd");
        retain = retention(document);
        root = new Root(document.withVars(inputs), input);
        for (String label : document.keys("labels")) {
            if (!label.matches("[\\p{L}\\p{N}_.-]{1,100}")) {
                document.problem("labels", label, "A label's name is up to 100 letters, digits, '-', '_' and '.'.");
            }
        }
        triggers = new TriggerReader(document, input, root.body().first()).read();
        references = document.reading.references.stream()
                .sorted(Comparator.comparingInt(Reference::line).thenComparingInt(Reference::column))
                .toList();
        tableUses = List.copyOf(document.reading.tableUses);
        byPath = document.reading.byPath;
        byPath.values().stream()
                .filter(step -> step.site().id() != null)
                .forEach(step -> byId.put(step.site().id(), step));
    }

    /**
     * Reads and checks YAML or JSON.
     *
     * @throws BadDefinition with every problem
     */
    public static Definition parse(String source, Surroundings surroundings) {
        Reading reading = new Reading();
        Node node = Yaml.read(source, reading.problems);
        Site site = new Site("", null, "", null, "", null);
        Definition definition = new Definition(source, Clause.of(reading, node, SYNTAX, Context.EMPTY, site, ""));
        for (Reference reference : definition.references) {
            // A workflow that runs itself cannot be expected to be deployed already.
            boolean itself = reference.kind() == Reference.Kind.WORKFLOW
                    && reference.name().equals(definition.name);
            String objection = itself ? null : surroundings.objection(reference);
            if (objection != null) {
                reading.problems.add(reference.line(), reference.column(), objection);
            }
        }
        for (TableUse use : definition.tableUses) {
            for (TableUse.Objection objection : surroundings.objections(use)) {
                reading.problems.add(objection.at().line(), objection.at().column(), objection.message());
            }
        }
        reading.problems.refuseIfAny();
        return definition;
    }

    private static List<String> inputNames(Clause document) {
        List<String> names = new ArrayList<>();
        document.members("input").values().forEach(entry -> {
            document.seeing(names).formulas().checkName(entry.key());
            names.add(entry.key().text());
        });
        return names;
    }

    private static @Nullable Duration retention(Clause document) {
        String word = document.source("retain");
        if (word.equals("forever")) {
            return null;
        }
        if (word.equals("none") && document.has("key")) {
            document.problem(
                    "retain",
                    "With 'retain: none' nothing remembers a key, so it could not stop a repeat."
                            + " Remove 'key', or retain for as long as repeats can come.");
        }
        return word.equals("none") ? Duration.ZERO : document.literal("retain", Definition::retainedFor);
    }

    private static Duration retainedFor(Object value) {
        try {
            return Settings.positiveDuration(value);
        } catch (BadValue e) {
            throw new BadValue(e.getMessage() + " It may also be 'forever' or 'none'.", e);
        }
    }

    /**
     * Checks a start's input, and finds its business key.
     *
     * @throws BadValue saying what is wrong with either
     */
    public Admission admit(Map<String, @Nullable Object> given, @Nullable String callersKey, Instant now) {
        Map<String, @Nullable Object> accepted = input.accept(given);
        String businessKey = callersKey == null ? null : Setting.convert("key", callersKey, Settings::key);
        if (key != null) {
            businessKey = key.get(Environment.beforeStart(accepted::get, now));
            if (callersKey != null && !callersKey.equals(businessKey)) {
                throw new BadValue("The workflow makes the key " + Values.quote(businessKey) + " from this input, but "
                        + Values.quote(callersKey) + " was given. Leave the key out.");
            }
        }
        Map<String, @Nullable Object> original = new LinkedHashMap<>();
        for (Field field : input.fields()) {
            if (given.get(field.name()) != null || (field.type() == Type.ANY && given.containsKey(field.name()))) {
                original.put(field.name(), accepted.get(field.name()));
            }
        }
        return new Admission(accepted, businessKey, Values.fingerprint(Values.mapOfValues(original)));
    }

    public String name() {
        return name;
    }

    public @Nullable String description() {
        return description;
    }

    /** As it was written. */
    public String source() {
        return source;
    }

    public List<Reference> references() {
        return references;
    }

    public List<TableUse> tableUses() {
        return tableUses;
    }

    public List<Trigger> triggers() {
        return triggers;
    }

    public Form input() {
        return input;
    }

    /** Whether a key may start again once its instance has ended. */
    public boolean reusesKeys() {
        return reusesKeys;
    }

    /** How long an ended instance is kept: null for ever, and zero not at all. */
    public @Nullable Duration retain() {
        return retain;
    }

    public boolean usesSql() {
        return byPath.values().stream()
                .anyMatch(step -> "sql".equals(step.site().kind()));
    }

    public Root root() {
        return root;
    }

    public @Nullable Step step(String path) {
        return byPath.get(path);
    }

    public @Nullable Step stepWithId(String id) {
        return byId.get(id);
    }
}
