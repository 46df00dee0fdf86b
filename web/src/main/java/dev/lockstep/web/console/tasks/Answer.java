package dev.lockstep.web.console.tasks;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Type;
import dev.lockstep.web.console.pages.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was typed into a task's form, as values, and what each field has against it. */
public record Answer(Map<String, @Nullable Object> values, Map<String, String> problems) {

    public static Answer read(List<Field> fields, Form form) {
        Answer answer = new Answer(new LinkedHashMap<>(), new LinkedHashMap<>());
        for (Field field : fields) {
            String typed = form.text(field.name());
            try {
                answer.take(field, typed);
            } catch (BadValue misfit) {
                answer.problems.put(field.name(), problem(field.type(), typed, misfit));
            }
        }
        return answer;
    }

    /** A field's default, as a person would type it. */
    public static String initial(Field field) {
        Object value = field.defaultValue();
        return value == null ? "" : isText(field.type()) ? value.toString() : Json.write(value);
    }

    public static String hint(Type type) {
        return switch (type) {
            case INT -> "A whole number.";
            case DECIMAL -> "A number, such as 12.50.";
            case TIMESTAMP -> "A time with its zone, such as 2030-01-31T09:00:00Z.";
            case DURATION -> "Such as 90m or 3d.";
            case LIST -> "A JSON list, such as [\"a\", \"b\"].";
            case MAP -> "A JSON object, such as {\"name\": \"value\"}.";
            case ANY -> "Any JSON. Text goes in double quotes.";
            case BOOL, STRING, DATE -> "";
        };
    }

    /** A mistyped number needs only its mend. For the other types, the parser's words say what is wrong. */
    private static String problem(Type type, String typed, BadValue misfit) {
        if (type == Type.INT && !typed.isBlank()) {
            return "Enter a whole number of up to 18 digits, with no separators.";
        }
        if (type == Type.DECIMAL && !typed.isBlank()) {
            return "Enter a number such as 1200 or 12.50, with no commas or spaces.";
        }
        return (misfit.getMessage() + " " + hint(type)).strip();
    }

    private void take(Field field, String typed) {
        Type type = field.type();
        if (!typed.isBlank()) {
            values.put(field.name(), type.coerce(value(type, typed)));
        } else if (field.required()) {
            throw new BadValue("This is required.");
        } else if (type == Type.STRING && field.defaultValue() != null) {
            // The field showed its default, and the person has cleared it.
            values.put(field.name(), "");
        }
    }

    private static @Nullable Object value(Type type, String typed) {
        if (isText(type)) {
            return type == Type.STRING ? typed : typed.strip();
        }
        try {
            return Json.parse(typed);
        } catch (BadValue malformed) {
            if (type == Type.INT || type == Type.DECIMAL || type == Type.BOOL) {
                // The type's own complaint about a text says more than a JSON parser's.
                return typed;
            }
            throw malformed;
        }
    }

    private static boolean isText(Type type) {
        return type == Type.STRING || type == Type.TIMESTAMP || type == Type.DATE || type == Type.DURATION;
    }
}
