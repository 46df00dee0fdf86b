package dev.lockstep.runtime.debug;

import dev.lockstep.core.language.Texts;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.storage.Document;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest events of a run. */
final class Trace {
    private static final int MOST = 1000;
    private static final int LARGEST_DETAIL = 8000;

    private final Deque<DebugEvent> events;

    Trace(List<DebugEvent> stored) {
        events = new ArrayDeque<>(stored);
    }

    List<DebugEvent> events() {
        return List.copyOf(events);
    }

    long lastSeq() {
        return events.isEmpty() ? 0 : events.getLast().seq();
    }

    void add(String type, @Nullable String step, @Nullable String message, @Nullable Document detail, boolean pending) {
        events.add(new DebugEvent(
                lastSeq() + 1,
                type,
                step,
                message == null ? null : Texts.cut(message, LARGEST_DETAIL),
                detail == null ? null : shown(detail.toMap()),
                pending ? DebugEvent.Fate.PENDING : DebugEvent.Fate.DONE));
        if (events.size() > MOST) {
            events.removeFirst();
        }
    }

    /** Gives this fate to the events after that one. */
    void settle(long afterSeq, DebugEvent.Fate fate) {
        takeAfter(afterSeq).forEach(event -> events.add(event.with(fate)));
    }

    Deque<DebugEvent> takeAfter(long seq) {
        Deque<DebugEvent> taken = new ArrayDeque<>();
        while (lastSeq() > seq) {
            taken.push(events.removeLast());
        }
        return taken;
    }

    private static Object shown(Map<String, @Nullable Object> detail) {
        try {
            Object value = Values.map(detail);
            return Values.size(value) > LARGEST_DETAIL ? Texts.cut(Json.write(value), LARGEST_DETAIL) : value;
        } catch (TooLarge tooLargeForOneValue) {
            return Texts.cut(Json.write(detail), LARGEST_DETAIL);
        }
    }
}
