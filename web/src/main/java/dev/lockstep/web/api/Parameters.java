package dev.lockstep.web.api;

import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Page;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads query parameters and headers. JAX-RS would answer a bad number with a bare 404, and a bad flag with false. */
final class Parameters {
    private Parameters() {}

    static Page.Request page(@Nullable String limit, @Nullable String after) {
        return new Page.Request(limit == null ? Page.Request.DEFAULT_LIMIT : number("limit", limit), given(after));
    }

    /** A misspelt filter must not pass for no filter. */
    static void requireKnown(Set<String> given, String... known) {
        List<String> names = List.of(known);
        for (String name : given) {
            if (!names.contains(name)) {
                throw Refusal.invalid("There is no '%s' here.%s The names are: %s."
                        .formatted(name, Spelling.suggest(name, names), String.join(", ", names)));
            }
        }
    }

    static int number(String name, String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("'" + name + "' must be a whole number, not '" + text + "'.");
        }
    }

    /** A flag without a value is true. */
    static boolean flag(String name, @Nullable String text) {
        if (text == null || text.equals("false")) {
            return false;
        }
        if (text.isEmpty() || text.equals("true")) {
            return true;
        }
        throw Refusal.invalid("'" + name + "' must be true or false, not '" + text + "'.");
    }

    /** An empty parameter, as a form sends it, is none. */
    static @Nullable String given(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }

    /** The revision that {@code If-Match} asks for. */
    static @Nullable Long revision(@Nullable String ifMatch) {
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
