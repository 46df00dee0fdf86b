package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Errors as the values that workflows see. */
public final class Errors {
    private Errors() {}

    public static Map<String, @Nullable Object> toValue(WorkflowError error) {
        Map<String, @Nullable Object> value = new LinkedHashMap<>();
        value.put("type", error.type());
        value.put("message", Texts.cut(error.message(), Journal.LONGEST_ENTRY));
        value.put("data", error.data());
        value.put("step", error.step());
        try {
            return Values.map(value);
        } catch (BadValue e) {
            // Data at the very limit of a value has no room in a map, and the error must still be handled.
            value.put("data", null);
            return Values.map(value);
        }
    }

    public static WorkflowError fromValue(@Nullable Object value) {
        Map<String, @Nullable Object> error = Values.asMap(value, "An error");
        return new WorkflowError(
                Values.text(error.get("type")),
                Values.text(error.get("message")),
                error.get("data"),
                error.get("step") instanceof String step ? step : null);
    }

    /** Whether the error is of one of the types, or beneath one. An empty list takes all. */
    public static boolean matches(List<String> types, WorkflowError error) {
        String actual = error.type();
        return types.isEmpty() || types.stream().anyMatch(type -> actual.equals(type) || actual.startsWith(type + "."));
    }

    static String describe(WorkflowError error) {
        return error.message().isEmpty() ? error.type() : error.type() + ": " + error.message();
    }
}
