package dev.lockstep.web.console.pages;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.web.api.Body;
import dev.lockstep.web.api.Parameters;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A posted form. Unlike {@code @FormParam}, it is read within the limits that hold for every body. */
public record Form(Map<String, String> fields) {
    public static final Form EMPTY = new Form(Map.of());

    private static final int MOST_FIELDS = 2_000;

    public static Form read(InputStream in) throws IOException {
        String[] pairs = Body.readText(in).split("&", MOST_FIELDS + 1);
        if (pairs.length > MOST_FIELDS) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "The form is over the limit of 2,000 fields.");
        }
        Map<String, String> fields = new HashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                // A browser sends each line break as CRLF, whatever was typed.
                fields.put(decode(parts[0]), decode(parts[1]).replace("\r\n", "\n"));
            }
        }
        return new Form(fields);
    }

    /** What was typed, or the empty text. */
    public String text(String name) {
        return fields.getOrDefault(name, "");
    }

    /** Null for a field that was left empty. */
    public @Nullable String given(String name) {
        return Parameters.given(fields.get(name));
    }

    public boolean has(String name) {
        return given(name) != null;
    }

    /** A field that is typed as JSON. Null if it was left empty. */
    public @Nullable Object json(String name, String what) {
        try {
            return text(name).isBlank() ? null : Json.parse(text(name));
        } catch (BadValue malformed) {
            throw Refusal.invalid(what + " cannot be read. " + malformed.getMessage());
        }
    }

    public Map<String, @Nullable Object> object(String name, String what) {
        Object value = json(name, what);
        return value == null ? Map.of() : Values.asMap(value, what);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.MALFORMED, "The form is not URL-encoded.");
        }
    }
}
