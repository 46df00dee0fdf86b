package dev.lockstep.core.language;

import dev.lockstep.core.values.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a value is assigned: a variable, or a member within it. */
public record Target(String variable, List<String> members) {

    /** The variable's new value. Maps that are missing on the way are made. */
    public @Nullable Object applyTo(@Nullable Object old, @Nullable Object value) {
        return applyTo(old, value, 0);
    }

    private @Nullable Object applyTo(@Nullable Object old, @Nullable Object value, int depth) {
        if (depth == members.size()) {
            return value;
        }
        String member = members.get(depth);
        Map<String, @Nullable Object> map =
                old == null ? Map.of() : Values.asMap(old, "To assign '" + member + "', what holds it");
        return Values.with(map, member, applyTo(map.get(member), value, depth + 1));
    }
}
