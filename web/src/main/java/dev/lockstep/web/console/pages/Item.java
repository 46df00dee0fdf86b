package dev.lockstep.web.console.pages;

import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document as the REST interface answers it, for a template to read. So both show the same facts. */
public record Item(Map<String, ? extends @Nullable Object> members) {

    public boolean has(String name) {
        return members.get(name) != null;
    }

    public @Nullable Object value(String name) {
        return members.get(name);
    }

    /** The empty text for a member that is null. */
    public String text(String name) {
        return has(name) ? Values.text(members.get(name)) : "";
    }

    public @Nullable Instant time(String name) {
        return (Instant) members.get(name);
    }

    public List<String> texts(String name) {
        return members.get(name) instanceof List<?> list
                ? list.stream().map(Values::text).toList()
                : List.of();
    }

    public List<Item> items(String name) {
        return members.get(name) instanceof List<?> list
                ? list.stream().map(Item::of).toList()
                : List.of();
    }

    public Item item(String name) {
        return of(members.get(name));
    }

    @SuppressWarnings("unchecked")
    private static Item of(@Nullable Object value) {
        return new Item(value == null ? Map.of() : (Map<String, @Nullable Object>) value);
    }
}
