package dev.lockstep.core.language;

import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of the source, with its place. */
public sealed interface Node {
    int line();

    int column();

    /**
     * A single value.
     *
     * @param text as written, without quotes
     * @param textColumn where the text begins if it stands on this line just as it is; else 0
     */
    record Scalar(
            int line, int column, String text, @Nullable Object value, int textColumn) implements Node {}

    record Sequence(int line, int column, List<Node> items) implements Node {}

    record Mapping(int line, int column, Map<String, Entry> entries) implements Node {}

    record Entry(Scalar key, Node value) {}

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.value() == null;
    }

    default String describe() {
        if (this instanceof Scalar scalar) {
            return scalar.value() == null ? "empty" : Values.describe(scalar.value());
        }
        return this instanceof Sequence ? "a list" : "a map";
    }
}
