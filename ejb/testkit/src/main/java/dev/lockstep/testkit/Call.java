package dev.lockstep.testkit;

import dev.lockstep.core.values.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a step asked of the world outside the workflow. */
public abstract sealed class Call permits BeanCall, HttpCall, SentMessage, SqlCall {
    final Row row;
    private final Instant at;
    Duration time = Duration.ZERO;

    Call(Row row, Instant at) {
        this.row = row;
        this.at = at;
    }

    public TestInstance instance() {
        return row.view;
    }

    public Instant at() {
        return at;
    }

    /** For a stub: makes its answer take this long on the virtual clock, so that it can time out or be overtaken. */
    public void takes(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("A call cannot take less than no time: " + time);
        }
        this.time = time;
    }

    static @Nullable Object member(@Nullable Object map, String what, String name) {
        if (!(map instanceof Map<?, ?> members) || !members.containsKey(name)) {
            throw new AssertionError("There is no '" + name + "' in " + what + ", which is " + Json.write(map) + ".");
        }
        return members.get(name);
    }
}
