package dev.lockstep.runtime.bulk;

import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.InstanceSearch;
import dev.lockstep.runtime.storage.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A filter as JSON, with the names that a search has in its URL. */
public final class Filters {
    static final List<String> NAMES =
            List.of("workflow", "version", "status", "key", "label", "error", "step", "parent", "group");

    private Filters() {}

    /** A misspelt or empty part is refused, since leaving it out would reach more instances than were meant. */
    public static InstanceSearch.Filter read(Map<String, @Nullable Object> given) {
        Map<String, String> parts = new HashMap<>();
        List<String> labels = new ArrayList<>();
        given.forEach((name, value) -> {
            if (!NAMES.contains(name)) {
                throw Refusal.invalid("A filter has no '%s'.%s The names are: %s."
                        .formatted(name, Spelling.suggest(name, NAMES), String.join(", ", NAMES)));
            } else if (!name.equals("label")) {
                parts.put(name, text(name, value));
            } else if (value instanceof List<?> several && !several.isEmpty()) {
                several.forEach(label -> labels.add(text(name, label)));
            } else {
                labels.add(text(name, value));
            }
        });
        String version = parts.get("version");
        if (version != null && !version.matches("[0-9]{1,9}")) {
            throw Refusal.invalid("The filter's 'version' must be a whole number, not '" + version + "'.");
        }
        String parent = parts.get("parent");
        return new InstanceSearch.Filter(
                parts.get("workflow"),
                version == null ? null : Integer.valueOf(version),
                parts.get("status"),
                parts.get("key"),
                labels,
                parts.get("error"),
                parts.get("step"),
                parent == null ? null : InstanceId.parse(parent),
                parts.get("group"));
    }

    /** Only the parts that are given. */
    public static Map<String, @Nullable Object> toValue(InstanceSearch.Filter filter) {
        Integer version = filter.version();
        Map<String, @Nullable Object> value = Document.of("workflow", filter.workflow())
                .and("version", version == null ? null : (Object) version.longValue())
                .and("status", filter.status())
                .and("key", filter.key())
                .and("label", filter.labels().isEmpty() ? null : filter.labels())
                .and("error", filter.error())
                .and("step", filter.step())
                .and("parent", Objects.toString(filter.parent(), null))
                .and("group", filter.group())
                .toMap();
        value.values().removeIf(Objects::isNull);
        return value;
    }

    private static String text(String name, @Nullable Object value) {
        if (!(value instanceof String || value instanceof Number) || "".equals(value)) {
            throw Refusal.invalid("The filter's '" + name + "' must be text that is not empty. Or leave it out.");
        }
        return Values.text(value);
    }
}
