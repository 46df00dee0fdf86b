package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.Node;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Type;
import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what was expected against what happened, and fails the stage at the place of each difference. A map needs only
 * the members that are listed, but an empty one must be empty, or it would expect nothing.
 */
record Comparison(Stage stage) {
    private static final int LONGEST_SHOWN = 1000;

    void compare(Node at, String path, @Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Map<?, ?> wanted && !wanted.isEmpty() && actual instanceof Map<?, ?>) {
            members(at, path, Values.asMap(wanted, path), Values.asMap(actual, path));
        } else if (expected instanceof List<?> wanted
                && actual instanceof List<?> found
                && wanted.size() == found.size()) {
            for (int i = 0; i < wanted.size(); i++) {
                Node item = at instanceof Node.Sequence list ? list.items().get(i) : at;
                compare(item, path + "[" + i + "]", wanted.get(i), found.get(i));
            }
        } else if (!Values.equal(asTypeOf(actual, expected), actual)) {
            stage.fail(at, "Expected " + path + " to be " + show(expected) + ", but it is " + show(actual) + ".");
        }
    }

    private void members(
            Node at, String path, Map<String, @Nullable Object> wanted, Map<String, @Nullable Object> found) {
        wanted.forEach((name, value) -> {
            Node.Entry entry = at instanceof Node.Mapping map ? map.entries().get(name) : null;
            if (found.containsKey(name)) {
                compare(entry == null ? at : entry.value(), path + "." + name, value, found.get(name));
            } else {
                stage.fail(
                        entry == null ? at : entry.key(),
                        "Expected " + path + " to have " + Values.quote(name) + ", but it is " + show(found) + "."
                                + Spelling.suggest(name, found.keySet()));
            }
        });
    }

    /** YAML has no times, so text stands for one where the workflow has one. */
    private static @Nullable Object asTypeOf(@Nullable Object actual, @Nullable Object expected) {
        for (Type time : List.of(Type.TIMESTAMP, Type.DATE, Type.DURATION)) {
            if (time.holds(actual)) {
                try {
                    return time.coerce(expected);
                } catch (BadValue notSuchATime) {
                    return expected;
                }
            }
        }
        return expected;
    }

    private static String show(@Nullable Object value) {
        String json = Json.write(value);
        return json.length() > LONGEST_SHOWN ? json.substring(0, LONGEST_SHOWN) + "..." : json;
    }
}
