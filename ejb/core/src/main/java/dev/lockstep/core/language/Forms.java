package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.List;

/** Reads the fields of an {@code input} or a task's {@code form}. */
public final class Forms {
    private static final Shape TYPE = Shape.oneOf(Type.labels().toArray(String[]::new));
    private static final Syntax FIELD = Syntax.named("field")
            .required("type", TYPE, "The type of its value.")
            .optional("default", Shape.VALUE, "Its value when none is given. Without this the field is required.");

    public static final Shape SHAPE = Shape.mapOf(TYPE.or(Shape.of(FIELD)));

    private Forms() {}

    static Form read(Options owner, String key) {
        List<Field> fields = new ArrayList<>();
        owner.members(key).forEach((name, entry) -> {
            Node declared = entry.value();
            if (declared instanceof Node.Mapping) {
                fields.add(field(name, ((Clause) owner).inner(declared, FIELD)));
            } else {
                fields.add(new Field(name, type(declared, owner.reading.problems), true, null));
            }
        });
        return new Form(fields);
    }

    private static Field field(String name, Clause clause) {
        Node declared = clause.get("type");
        Type type = declared == null ? Type.ANY : type(declared, clause.reading.problems);
        Object fallback = null;
        if (clause.value("default") instanceof Formula.Constant constant) {
            try {
                fallback = type.coerce(constant.value());
            } catch (BadValue e) {
                clause.problem("default", "The default of " + Values.quote(name) + " is wrong. " + e.getMessage());
            }
        } else {
            clause.problem(
                    "default", "A default is written out, without ${ }. Default to null, and compute in 'vars'.");
        }
        return new Field(name, type, !clause.has("default"), fallback);
    }

    private static Type type(Node node, Problems problems) {
        String label = node instanceof Node.Scalar scalar ? scalar.text() : "";
        Type type = Type.named(label);
        if (type == null) {
            String meant = switch (label) {
                case "integer", "long" -> " Did you mean 'int'?";
                case "number", "float", "double" -> " Did you mean 'decimal'?";
                case "boolean" -> " Did you mean 'bool'?";
                case "text", "str" -> " Did you mean 'string'?";
                case "array" -> " Did you mean 'list'?";
                case "object" -> " Did you mean 'map'?";
                default -> Spelling.suggest(label, Type.labels());
            };
            problems.add(
                    node,
                    "There is no type " + Values.quote(label) + "." + meant + " The types are: "
                            + String.join(", ", Type.labels()) + ".");
        }
        return type == null ? Type.ANY : type;
    }
}
