package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Extras;
import dev.lockstep.core.interpreter.Handler;
import dev.lockstep.core.interpreter.Retry;
import dev.lockstep.core.interpreter.Site;
import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.steps.Steps;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a list of steps: finds each one's kind, and reads the options that any step may have. */
final class StepReader {
    static final Syntax COMMON = Syntax.named("step")
            .optional("id", Shape.NAME, "A name for the step that stays the same across versions.")
            .optional("vars", Shape.VALUES, "Variables for the steps within, made afresh each time this step starts.")
            .optional("retry", Shape.of(Retry.SYNTAX), "Runs the step again when it fails.")
            .optional("undo", Shape.STEPS, "Steps that take this one back, on a cancel or a 'compensate'.")
            .optional(
                    "undoWhen", Shape.oneOf("unknown", "completed"), "'completed': no undo if the outcome is unknown.")
            .optional("confirm", Shape.STEPS, "Steps that run when the instance completes, unless this one was undone.")
            .optional("onCancel", Shape.STEPS, "Steps that run when this one is interrupted.");

    private static final int MOST_STEPS = 10_000;

    private final Clause parent;
    private final Reading reading;

    StepReader(Clause parent) {
        this.parent = parent;
        reading = parent.reading;
    }

    /** @param only the kinds that are allowed, if not all */
    List<Step> read(String key, @Nullable List<StepKind> only) {
        List<Step> steps = new ArrayList<>();
        List<Node> items = parent.items(key);
        for (int i = 0; i < items.size(); i++) {
            Node node = items.get(i);
            if (++reading.steps > MOST_STEPS) {
                throw reading.problems.fatal(
                        node.line(),
                        node.column(),
                        "The definition has more than the limit of " + MOST_STEPS
                                + " steps. Move some into child workflows.");
            }
            StepKind kind = kindOf(node, only == null ? Steps.ALL : only);
            if (kind != null) {
                steps.add(step((Node.Mapping) node, kind, parent.path(key) + "[" + i + "]", key));
            }
        }
        return steps;
    }

    private @Nullable StepKind kindOf(Node node, List<StepKind> kinds) {
        if (!(node instanceof Node.Mapping map)) {
            reading.problems.add(
                    node,
                    "A step is a map, such as 'log: hello' or 'exit: true', but this is " + node.describe()
                            + ". A space must follow the colon.");
            return null;
        }
        List<StepKind> found = map.entries().keySet().stream()
                .flatMap(key -> kinds.stream().filter(kind -> kind.key().equals(key)))
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty()) {
            unknown(map, kinds);
        } else {
            String second = found.get(1).key();
            reading.problems.add(
                    Objects.requireNonNull(map.entries().get(second)).key(),
                    "This step is both '" + found.get(0).key() + "' and '" + second
                            + "'. Begin the second with '- ' to make it a step.");
        }
        return null;
    }

    private void unknown(Node.Mapping map, List<StepKind> kinds) {
        List<String> keys = kinds.stream().map(StepKind::key).toList();
        List<Node.Scalar> candidates = map.entries().values().stream()
                .map(Node.Entry::key)
                .filter(key -> !COMMON.options().containsKey(key.text()))
                .toList();
        for (Node.Scalar key : candidates) {
            String suggestion = Spelling.suggest(key.text(), keys);
            if (!suggestion.isEmpty()) {
                reading.problems.add(key, "There is no step " + Values.quote(key.text()) + "." + suggestion);
                return;
            }
        }
        String all = " A step here is one of: " + String.join(", ", keys) + ".";
        if (candidates.isEmpty()) {
            reading.problems.add(map, "This step does not say what it does." + all);
        } else {
            Node.Scalar key = candidates.get(0);
            reading.problems.add(key, Values.quote(key.text()) + " is not a step that can stand here." + all);
        }
    }

    private Step step(Node.Mapping node, StepKind kind, String path, String slot) {
        Node.Entry named = node.entries().get("id");
        String id = named != null && named.value() instanceof Node.Scalar name ? name.text() : null;
        Site site = new Site(path, parent.site().path(), slot, id, id == null ? path : id, kind.key());
        Clause clause = Clause.of(reading, node, kind.syntax().and(COMMON), parent.context, site, path);
        checkId(clause);
        if (!kind.traits().contains(StepKind.Trait.INNER_VARS)) {
            clause = clause.withVars(List.of());
        }
        return kind.reader().apply(clause.with(extras(clause, kind)));
    }

    private void checkId(Clause clause) {
        String id = clause.literal("id", Settings::name);
        Integer first = id == null ? null : reading.idLines.putIfAbsent(id, clause.node.line());
        if (first != null) {
            clause.problem("id", "The step on line " + first + " has the id '" + id + "' too. Give each its own.");
        }
    }

    private static Extras extras(Clause clause, StepKind kind) {
        if (clause.has("undoWhen") && !clause.has("undo")) {
            clause.problem("undoWhen", "'undoWhen' says when the 'undo' is recorded, and this step has none. Add one.");
        }
        if (clause.has("confirm") && !clause.context.watchers().isEmpty()) {
            clause.problem(
                    "confirm", "A 'confirm' within an 'undo' or 'confirm' would never run. Make it plain steps.");
        }
        boolean keyed = kind.traits().contains(StepKind.Trait.KEYED);
        Set<String> used = new LinkedHashSet<>();
        Context handlers = clause.context.inHandler(used).seeing(keyed ? List.of(Extras.IDEMPOTENCY_KEY) : List.of());
        Step undo = handler(clause, "undo", handlers);
        Step confirm = handler(clause, "confirm", handlers);
        return new Extras(
                clause.extras().vars(),
                retry(clause),
                undo,
                clause.choice("undoWhen").equals("unknown"),
                confirm,
                used,
                keyed && used.contains(Extras.IDEMPOTENCY_KEY),
                clause.steps("onCancel"));
    }

    private static @Nullable Step handler(Clause clause, String key, Context context) {
        if (!clause.has(key)) {
            return null;
        }
        clause.refuseInTransaction(key, "its steps commit or roll back as one");
        clause.refuseInNoPersist(key, "it is saved with a copy of the variables");
        return new Handler(clause.within(context).part(key), key);
    }

    private static @Nullable Retry retry(Clause clause) {
        Node node = clause.get("retry");
        if (node == null) {
            return null;
        }
        clause.refuseInTransaction("retry", "only the whole of it can run again");
        clause.refuseInNoPersist("retry", "the instance is saved between tries");
        return new Retry(clause.inner(node, Retry.SYNTAX));
    }
}
