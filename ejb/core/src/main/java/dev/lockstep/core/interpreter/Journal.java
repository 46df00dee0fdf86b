package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.TooLarge;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One turn's entries in the history. A loop that takes no event is recorded for its first rounds and no more. */
final class Journal {
    static final int LONGEST_ENTRY = 10_000;

    private static final int REPEATS = 10;
    private static final int REPEATED_ACTS = 100;
    private static final int ENTRIES_PER_TURN = 1000;
    private static final int CHARACTERS_PER_TURN = 1 << 20;
    private static final int CHARACTERS_PER_TRANSACTION = 32 << 20;
    private static final int ENTRY_OVERHEAD = 50;

    private final Host host;
    private Map<String, Integer> repeats;
    /** The counts that are worth saving at every commit: those of steps that can come round again. */
    private final Set<String> looping;

    private int entries;
    private long characters;

    Journal(Host host, Map<String, Integer> repeats) {
        this.host = host;
        this.repeats = new LinkedHashMap<>(repeats);
        this.looping = new HashSet<>(repeats.keySet());
    }

    void record(String type, @Nullable String step, @Nullable String message) {
        String text = message == null ? null : Texts.cut(message, LONGEST_ENTRY);
        entries++;
        characters += ENTRY_OVERHEAD + (text == null ? 0 : text.length());
        host.record(type, step, text);
    }

    void recordUnlessRepeated(String type, Frame frame, @Nullable String message) {
        String path = frame.step.site.path();
        if (count(type.equals("step") ? path : type + " " + path, frame, REPEATS) <= REPEATS) {
            record(type, frame.label(), message);
        }
    }

    /** A step that touches a resource is recorded for longer, and its last entry says that it is the last. */
    void recordAct(Frame frame, String kind) {
        int count = isInLoop(frame) ? count(frame.step.site.path(), frame, REPEATED_ACTS) : 1;
        if (count <= REPEATED_ACTS) {
            record("step", frame.label(), count < REPEATED_ACTS ? kind : kind + " (further rounds are not recorded)");
        }
    }

    /** Which time this is. Counting stops just past the most. */
    private int count(String key, Frame frame, int most) {
        int count = repeats.getOrDefault(key, 0) + 1;
        if (count <= most) {
            repeats.put(key, count);
            if (isInLoop(frame)) {
                looping.add(key);
            }
        }
        return count;
    }

    private static boolean isInLoop(Frame frame) {
        for (Frame at = frame.parent; at != null; at = at.parent) {
            if (at.step.loops()) {
                return true;
            }
        }
        return false;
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

    Map<String, Integer> repeatsInLoops() {
        Map<String, Integer> kept = new LinkedHashMap<>(repeats);
        kept.keySet().retainAll(looping);
        return kept;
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
