package dev.lockstep.runtime.debug;

import dev.lockstep.runtime.storage.Document;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that a debugging run did.
 *
 * @param type a kind of step with an effect ({@code create}, {@code sql}, {@code send} and so on), or a type of entry
 *     in an instance's history ({@code log}, {@code error}, {@code faulted} and so on)
 * @param message the table, statement, queue, bean or workflow; or the entry's message
 * @param detail what the effect was given and what it yielded; JSON text that is cut short if it is large
 */
public record DebugEvent(
        long seq,
        String type,
        @Nullable String step,
        @Nullable String message,
        @Nullable Object detail,
        Fate fate) {

    /** What became of it in the workflow's eyes. In a dry run, even what is done is rolled back. */
    public enum Fate {
        /** Its {@code transaction} has not ended. */
        PENDING,
        DONE,
        /** Its unit failed. */
        LOST;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    DebugEvent with(Fate changed) {
        return new DebugEvent(seq, type, step, message, detail, changed);
    }

    public Map<String, @Nullable Object> toValue() {
        return Document.of("seq", seq)
                .and("type", type)
                .and("step", step)
                .and("message", message)
                .and("detail", detail)
                .and("fate", fate.label())
                .toMap();
    }
}
