package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.TooLarge;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One turn's entries in the history. A loop that only computes is recorded for its first rounds and no more. */
final class Journal {
    static final int LONGEST_ENTRY = 10_000;

    private static final int REPEATS = 10;
    private static final int ENTRIES_PER_TURN = 1000;
    private static final int CHARACTERS_PER_TURN = 1 << 20;
    private static final int CHARACTERS_PER_TRANSACTION = 32 << 20;
    private static final int ENTRY_OVERHEAD = 50;

    private final Host host;
    private Map<String, Integer> repeats;
    private int entries;
    private long characters;

    Journal(Host host, Map<String, Integer> repeats) {
        this.host = host;
        this.repeats = new LinkedHashMap<>(repeats);
    }

    void record(String type, @Nullable String step, @Nullable String message) {
        String text = message == null ? null : Texts.cut(message, LONGEST_ENTRY);
        entries++;
        characters += ENTRY_OVERHEAD + (text == null ? 0 : text.length());
        host.record(type, step, text);
    }

    void recordUnlessRepeated(String type, Frame frame, @Nullable String message) {
        String path = frame.step.site.path();
        String key = type.equals("step") ? path : type + " " + path;
        int count = repeats.getOrDefault(key, 0);
        if (count < REPEATS) {
            repeats.put(key, count + 1);
            record(type, frame.label(), message);
        }
    }

    /** What follows an event is news again. */
    void forgetRepeats() {
        if (!repeats.isEmpty()) {
            repeats = new LinkedHashMap<>();
        }
    }

    Map<String, Integer> repeats() {
        return repeats;
    }

    boolean isFull() {
        return entries >= ENTRIES_PER_TURN || characters >= CHARACTERS_PER_TURN;
    }

    /** A transaction cannot yield, so what it logs needs a limit. */
    void checkRoom() {
        if (characters >= CHARACTERS_PER_TRANSACTION) {
            throw new TooLarge("The transaction has logged more than the limit of " + (CHARACTERS_PER_TRANSACTION >> 20)
                    + " MB. Log less, or commit more often.");
        }
    }
}
