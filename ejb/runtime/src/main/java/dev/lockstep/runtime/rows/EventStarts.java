package dev.lockstep.runtime.rows;

import dev.lockstep.core.language.RowTrigger;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.deadletters.DeadLetters;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployed;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.engine.Starts;
import dev.lockstep.runtime.messaging.Outgoing;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.storage.Document;
import dev.lockstep.runtime.turns.Round;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes of one event an instance, a dead letter, or nothing if its trigger's {@code when} says so. */
@ApplicationScoped
class EventStarts {
    @Inject
    Definitions definitions;

    @Inject
    Starts starts;

    @Inject
    DeadLetters deadLetters;

    /** The instance is left runnable, so that a step that blocks or fails holds up no other event. */
    void start(Round round, Watch watch, RowEvent event) {
        if (event.problem() != null) {
            giveUp(watch, event, "It could not be recorded whole: " + event.problem() + ".");
            return;
        }
        Deployed deployed = definitions.version(watch.workflow(), watch.version());
        Map<String, @Nullable Object> input;
        try {
            input = input(deployed, watch, event);
        } catch (BadValue e) {
            giveUp(watch, event, String.valueOf(e.getMessage()));
            return;
        }
        if (input == null) {
            return;
        }
        try {
            String actor = "table " + watch.recording().table();
            starts.create(round, deployed, Start.of(watch.workflow(), input, null, actor), null);
        } catch (Refusal refusal) {
            if (refusal.isPassing()) {
                throw refusal;
            }
            deadLetters.add(
                    Outgoing.text(Queues.INBOX, Json.write(input), Map.of("workflow", watch.workflow())),
                    reason(watch, refusal.getMessage()));
        }
    }

    void giveUp(Watch watch, RowEvent event, String why) {
        Recording recording = watch.recording();
        List<@Nullable String> old = event.oldCells();
        deadLetters.addUnreplayable(
                Document.of("table", recording.table().toString())
                        .and("at", event.at())
                        .and("row", recording.raw(event.cells()))
                        .and("old", old == null ? null : recording.raw(old))
                        .toMap(),
                Map.of("workflow", watch.workflow()),
                reason(watch, why));
    }

    private static @Nullable Map<String, @Nullable Object> input(Deployed deployed, Watch watch, RowEvent event) {
        RowTrigger trigger = Installer.triggers(deployed)
                .filter(candidate -> candidate.identity().equals(watch.trigger()))
                .findFirst()
                .orElseThrow();
        List<@Nullable String> old = event.oldCells();
        Recording recording = watch.recording();
        return trigger.input(recording.row(event.cells()), old == null ? null : recording.row(old), event.at());
    }

    private static String reason(Watch watch, String why) {
        return "A row of '" + watch.recording().table() + "' could not start '" + watch.workflow() + "'. " + why;
    }
}
