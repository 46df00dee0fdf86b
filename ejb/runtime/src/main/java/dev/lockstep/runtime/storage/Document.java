package dev.lockstep.runtime.storage;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the maps that are shown as JSON, which keep their order and may hold nulls. */
public final class Document {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    private Document() {}

    public static Document of(String name, @Nullable Object value) {
        return new Document().and(name, value);
    }

    public Document and(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    public Map<String, @Nullable Object> toMap() {
        return members;
    }
}
