package dev.lockstep.runtime.definitions;

import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.tables.TableUse;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.runtime.beans.StepBeans;
import dev.lockstep.runtime.data.Datasources;
import dev.lockstep.runtime.data.Tables;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.http.Endpoints;
import dev.lockstep.runtime.messaging.Queues;
import dev.lockstep.runtime.rows.Installer;
import dev.lockstep.runtime.storage.StorageFailure;
import dev.lockstep.runtime.turns.Failures;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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

    @Inject
    Tables tables;

    @Inject
    Installer rowTriggers;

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

    @Override
    public List<TableUse.Objection> objections(TableUse use) {
        try {
            return Stream.concat(tables.objections(use).stream(), rowTriggers.objections(use).stream())
                    .toList();
        } catch (StorageFailure failure) {
            String passing = Failures.passingReason(failure);
            throw passing == null ? failure : Refusal.unavailable("checking a table needs " + passing, false);
        }
    }

    private static @Nullable String unknown(String kind, String name, Set<String> known, String value) {
        return known.contains(name)
                ? null
                : "The server has no %s named '%s'.%s To add it, start the server with --%s %s=%s."
                        .formatted(kind, name, Spelling.suggest(name, known), kind, name, value);
    }
}
