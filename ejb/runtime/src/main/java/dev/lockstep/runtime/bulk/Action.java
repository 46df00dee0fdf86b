package dev.lockstep.runtime.bulk;

import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.engine.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a job does to each instance. */
public enum Action {
    RETRY,
    MIGRATE,
    CANCEL,
    TERMINATE,
    SUSPEND,
    RESUME;

    public static Action parse(String text) {
        List<String> labels = Arrays.stream(values()).map(Action::label).toList();
        if (!labels.contains(text)) {
            throw Refusal.invalid("'%s' is no action.%s The actions are %s."
                    .formatted(text, Spelling.suggest(text, labels), String.join(", ", labels)));
        }
        return values()[labels.indexOf(text)];
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
