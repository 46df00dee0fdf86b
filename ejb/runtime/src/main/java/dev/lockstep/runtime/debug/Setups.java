package dev.lockstep.runtime.debug;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.language.Admission;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.RowTrigger;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.data.Tables;
import dev.lockstep.runtime.definitions.DefinitionStore;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.definitions.Deployments;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a run is started with, as a deployment and a start would. */
@ApplicationScoped
class Setups {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final Duration SHORTEST_LIMIT = Duration.ofMillis(100);
    private static final Duration LONGEST_LIMIT = Duration.ofMinutes(5);

    @Inject
    Deployments deployments;

    @Inject
    DefinitionStore store;

    @Inject
    Definitions definitions;

    @Inject
    Tables tables;

    Definition definition(DebugStart start) {
        String source = start.definition();
        String workflow = start.workflow();
        if (source != null && workflow == null) {
            return deployments.check(source);
        }
        if (workflow != null && source == null) {
            return definitions
                    .version(workflow, store.workflow(workflow).version())
                    .definition();
        }
        throw Refusal.invalid("Give either 'definition', a workflow's source, or 'workflow', a deployed one's name.");
    }

    DebugRun.Setup setup(Definition definition, DebugStart start, String author, Instant now) {
        Duration limit = Objects.requireNonNullElse(start.timeLimit(), TIME_LIMIT);
        if (limit.compareTo(SHORTEST_LIMIT) < 0 || limit.compareTo(LONGEST_LIMIT) > 0) {
            throw Refusal.invalid("'timeLimit' must be from " + Durations.format(SHORTEST_LIMIT) + " to "
                    + Durations.format(LONGEST_LIMIT) + ".");
        }
        CallSite site = new CallSite(
                definition.name(), new Identity("", null, author), Instant.now().plus(limit), null);
        try {
            Map<String, @Nullable Object> input =
                    start.row() == null ? start.input() : inputOfRow(definition, start, site, now);
            Admission admitted = definition.admit(input, start.key(), now);
            return new DebugRun.Setup(
                    definition.source(), definition.name(), admitted.input(), admitted.key(), start.live(), limit);
        } catch (BadValue refused) {
            throw Refusal.invalid(refused);
        } catch (StepError failed) {
            throw Refusal.invalid("The row cannot be read. " + failed.error().message());
        }
    }

    /** Refuses one that could never be hit. */
    static List<String> breakpoints(Definition definition, List<String> given) {
        for (String name : given) {
            Step step = definition.stepWithId(name) != null ? definition.stepWithId(name) : definition.step(name);
            if (step == null || step.site().kind() == null) {
                throw Refusal.invalid("No step has the id or path " + Values.quote(name) + ", so it cannot be a"
                        + " breakpoint. A path is written like steps[2].then[0].");
            }
        }
        return given.stream().distinct().toList();
    }

    private Map<String, @Nullable Object> inputOfRow(
            Definition definition, DebugStart start, CallSite site, Instant now) {
        List<RowTrigger> triggers = definition.triggers().stream()
                .flatMap(trigger -> trigger instanceof RowTrigger row ? Stream.of(row) : Stream.empty())
                .filter(trigger -> start.table() == null || trigger.table().equals(start.table()))
                .toList();
        if (!start.input().isEmpty()) {
            throw Refusal.invalid("Give either 'input' or 'row', from which the trigger makes the input.");
        }
        if (triggers.isEmpty()) {
            throw Refusal.invalid("The workflow has no 'created' or 'matches' trigger"
                    + (start.table() == null ? "" : " on " + Values.quote(start.table())) + ". Give 'input' instead.");
        }
        if (triggers.stream().map(RowTrigger::table).distinct().count() > 1) {
            throw Refusal.invalid("The workflow has triggers on several tables. Name the row's with 'table'.");
        }
        String table = triggers.get(0).table();
        TableOperation get = new TableOperation.Get(new TableOperation.Key(start.row(), false), false);
        boolean found = false;
        for (RowTrigger trigger : triggers) {
            Object row = tables.run(new Effect.Table(trigger.datasource(), table, get), site);
            found |= row != null;
            Map<String, @Nullable Object> input =
                    row == null ? null : trigger.input(Values.asMap(row, "The row"), null, now);
            if (input != null) {
                return input;
            }
        }
        throw Refusal.invalid(
                found
                        ? "The trigger's 'when' does not hold for that row, so it would start nothing. Take another"
                                + " row, or give 'input'."
                        : "'" + table + "' has no row with the key " + Values.quote(Values.text(start.row())) + ".");
    }
}
