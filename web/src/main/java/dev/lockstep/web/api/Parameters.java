package dev.lockstep.web.api;

import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Page;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads query parameters and headers. JAX-RS would answer a bad number with a bare 404, and a bad flag with false. */
public final class Parameters {
    static final String RESPOND_ASYNC = "respond-async";

    private Parameters() {}

    /** Whether it is among the preferences of the {@code Prefer} headers (RFC 7240). */
    static boolean prefersAsync(List<String> prefer) {
        return prefer.stream()
                .flatMap(header -> Arrays.stream(header.split(",", -1)))
                .anyMatch(preference -> preference.split(";", 2)[0].strip().equalsIgnoreCase(RESPOND_ASYNC));
    }

    public static Page.Request page(@Nullable String limit, @Nullable String after) {
        return new Page.Request(limit == null ? Page.Request.DEFAULT_LIMIT : number("limit", limit), given(after));
    }

    /** A misspelt filter must not pass for no filter. */
    public static void requireKnown(Set<String> given, String... known) {
        List<String> names = List.of(known);
        for (String name : given) {
            if (!names.contains(name)) {
                throw Refusal.invalid("There is no '%s' here.%s The names are: %s."
                        .formatted(name, Spelling.suggest(name, names), String.join(", ", names)));
            }
        }
    }

    public static int number(String name, String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("'" + name + "' must be a whole number, not '" + text + "'.");
        }
    }

    /** A flag without a value is true. */
    public static boolean flag(String name, @Nullable String text) {
        if (text == null || text.equals("false")) {
            return false;
        }
        if (text.isEmpty() || text.equals("true")) {
            return true;
        }
        throw Refusal.invalid("'" + name + "' must be true or false, not '" + text + "'.");
    }

    /** An empty parameter, as a form sends it, is none. */
    public static @Nullable String given(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }

    /** The revision that {@code If-Match} asks for. */
    public static @Nullable Long revision(@Nullable String ifMatch) {
        if (ifMatch == null || ifMatch.equals("*")) {
            return null;
        }
        try {
            return Long.parseLong(ifMatch.strip().replace("\"", ""));
        } catch (NumberFormatException e) {
            throw new Refusal(Refusal.Kind.STALE, "If-Match must be the one ETag that the instance was read with.");
        }
    }
}
