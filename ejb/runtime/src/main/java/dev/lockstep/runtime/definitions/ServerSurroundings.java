package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.http.Endpoints;
import dev.lockstep.runtime.messaging.Queues;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the names in a definition against what this server has. */
@Dependent
public class ServerSurroundings implements Surroundings {
    @Inject
    StepBeans beans;

    @Inject
    Endpoints endpoints;

    @Inject
    Datasources datasources;

    @Override
    public @Nullable String objection(Reference reference) {
        return switch (reference.kind()) {
            case STEP_BEAN -> beans.objection(reference);
            case ENDPOINT -> unknown("endpoint", reference.name(), endpoints.names(), "URL");
            case DATASOURCE -> unknown("datasource", reference.name(), datasources.names(), "JDBC_URL");
            case QUEUE, TRIGGER_QUEUE -> Queues.objection(reference);
            default -> null;
        };
    }

    private static @Nullable String unknown(String kind, String name, Set<String> known, String value) {
        return known.contains(name)
                ? null
                : "The server has no %s named '%s'.%s To add it, start the server with --%s %s=%s."
                        .formatted(kind, name, Spelling.suggest(name, known), kind, name, value);
    }
}
