package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.runtime.storage.Document;
import org.jspecify.annotations.Nullable;

/** What an effect was given, as an event shows it. */
final class Details {
    private Details() {}

    /** Null for a step that only reads. */
    static @Nullable Document of(Effect.Table effect) {
        Document detail = Document.of("datasource", effect.datasource());
        TableOperation operation = effect.operation();
        if (operation instanceof TableOperation.Create create) {
            return detail.and("values", create.values());
        }
        if (operation instanceof TableOperation.Update update) {
            return detail.and("key", update.key().value()).and("values", update.values());
        }
        return operation instanceof TableOperation.Delete delete
                ? detail.and("key", delete.key().value())
                : null;
    }

    static Document of(Effect.Signal signal) {
        Document detail = Document.of("body", signal.body());
        if (signal.to() instanceof Address.Key key) {
            return detail.and("workflow", key.workflow()).and("key", key.key());
        }
        if (signal.to() instanceof Address.Correlation content) {
            return detail.and("workflow", content.workflow()).and("correlation", content.value());
        }
        return detail.and("instance", ((Address.Instance) signal.to()).id());
    }
}
