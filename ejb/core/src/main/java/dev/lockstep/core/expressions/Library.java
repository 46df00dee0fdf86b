package dev.lockstep.core.expressions;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every function. {@code x.f(y)} and {@code f(x, y)} are the same call. */
final class Library {
    interface Body {
        @Nullable
        Object apply(Arguments arguments);
    }

    record Entry(String name, String usage, int fewest, int most, Body body) {}

    private static final Library STANDARD = new Library();

    private final Map<String, Entry> entries = new TreeMap<>();

    private Library() {
        Conversions.addTo(this);
        MathFunctions.addTo(this);
        StringFunctions.addTo(this);
        ListFunctions.addTo(this);
        TimeFunctions.addTo(this);
    }

    static @Nullable Entry find(String name) {
        return STANDARD.entries.get(name);
    }

    static Set<String> names() {
        return STANDARD.entries.keySet();
    }

    /**
     * @param usage as error messages show it
     * @param fewest how many arguments it needs, counting the one before the dot
     */
    void add(String name, String usage, int fewest, int most, Body body) {
        entries.put(name, new Entry(name, usage, fewest, most, body));
    }
}
