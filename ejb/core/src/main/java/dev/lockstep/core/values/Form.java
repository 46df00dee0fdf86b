package dev.lockstep.core.values;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a workflow's input, or the answer to a task, must look like. */
public record Form(List<Field> fields) {
    private static final int UNKNOWN_FIELDS_NAMED = 20;

    public Form {
        fields = List.copyOf(fields);
    }

    /**
     * The given values with their declared types and order, and with defaults filled in. A null counts as not given,
     * except in a field of type {@code any}.
     *
     * @throws BadValue naming every field that is missing, unknown or of the wrong type
     */
    public Map<String, @Nullable Object> accept(Map<String, @Nullable Object> given) {
        Map<String, @Nullable Object> values = Values.map(given);
        Map<String, @Nullable Object> accepted = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        for (Field field : fields) {
            Object value = values.get(field.name());
            boolean absent = value == null && !(field.type() == Type.ANY && values.containsKey(field.name()));
            if (absent && field.required()) {
                problems.add("The field '" + field.name() + "' is required: give "
                        + field.type().noun() + ".");
            }
            try {
                accepted.put(field.name(), field.type().coerce(absent ? Values.of(field.defaultValue()) : value));
            } catch (BadValue e) {
                accepted.put(field.name(), null);
                problems.add("The field '" + field.name() + "' is wrong: " + e.getMessage());
            }
        }
        int unknown = 0;
        for (String name : values.keySet()) {
            if (!accepted.containsKey(name) && ++unknown <= UNKNOWN_FIELDS_NAMED) {
                problems.add(
                        "There is no field " + Values.quote(name) + "." + Spelling.suggest(name, accepted.keySet()));
            }
        }
        if (unknown > UNKNOWN_FIELDS_NAMED) {
            problems.add((unknown - UNKNOWN_FIELDS_NAMED) + " more fields are unknown.");
        }
        if (!problems.isEmpty()) {
            throw new BadValue(String.join(" ", problems));
        }
        return Values.mapOfValues(accepted);
    }

    /** The form as a definition declares it: {@code {name: {type, default}}}, with no default where it is required. */
    public Object toValue() {
        Map<String, @Nullable Object> declared = new LinkedHashMap<>();
        for (Field field : fields) {
            Map<String, @Nullable Object> options = new LinkedHashMap<>();
            options.put("type", field.type().label());
            if (!field.required()) {
                options.put("default", field.defaultValue());
            }
            declared.put(field.name(), options);
        }
        return Values.map(declared);
    }

    /** Reads what {@link #toValue} wrote, also after a trip through JSON. */
    public static Form fromValue(Object value) {
        List<Field> fields = new ArrayList<>();
        Values.asMap(value, "A form").forEach((name, declared) -> {
            Map<String, @Nullable Object> options = Values.asMap(declared, "The field " + Values.quote(name));
            Type type = Type.named(Values.text(options.get("type")));
            if (type == null) {
                throw new BadValue("The field " + Values.quote(name) + " has no known type.");
            }
            fields.add(new Field(name, type, !options.containsKey("default"), type.coerce(options.get("default"))));
        });
        return new Form(fields);
    }
}
