package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.Environment;
import dev.lockstep.core.language.Formula;
import dev.lockstep.core.language.Node;
import dev.lockstep.core.language.Problem;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestTable;
import dev.lockstep.testkit.TestWorkflow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One playing of a scenario: its engine, and what has gone wrong. */
final class Stage {
    final TestEngine engine;
    final Map<String, TestTable> tables = new HashMap<>();
    final List<Problem> failures = new ArrayList<>();

    /** The queues, beans and endpoints that the definitions name. */
    final Set<String> references = new HashSet<>();

    @Nullable
    TestWorkflow workflow;

    @Nullable
    TestInstance started;

    /** The instance that the latest step was about, whose story explains a failure. */
    @Nullable
    TestInstance subject;

    Stage(TestEngine engine) {
        this.engine = engine;
    }

    TestWorkflow workflow() {
        return Objects.requireNonNull(workflow);
    }

    /** The newest with this key. Without one, the last that the scenario started, or else that a trigger did. */
    TestInstance instance(@Nullable String key) {
        TestInstance found = key == null && started != null
                ? started
                : workflow().instances().stream()
                        .filter(instance -> key == null || key.equals(instance.key()))
                        .reduce((older, newer) -> newer)
                        .orElseThrow(() -> new AssertionError(
                                key == null
                                        ? "There is no instance yet. Put a 'start' step before this one."
                                        : "No instance has the key " + Values.quote(key) + "."));
        subject = found;
        return found;
    }

    /** Nothing is ever asked of a misspelt name, so an expectation of {@code []} would hold for the wrong reason. */
    <T> List<T> askedOf(String name, List<T> asked) {
        String suggestion = asked.isEmpty() && !references.contains(name) ? Spelling.suggest(name, references) : "";
        if (!suggestion.isEmpty()) {
            throw new AssertionError("No step names " + Values.quote(name) + "." + suggestion);
        }
        return asked;
    }

    TestTable table(String name) {
        TestTable table = tables.get(name);
        if (table == null) {
            throw new AssertionError("There is no table " + Values.quote(name) + "."
                    + Spelling.suggest(name, tables.keySet()) + " Add it under 'tables'.");
        }
        return table;
    }

    @Nullable
    Object value(Formula formula) {
        return formula.evaluate(new Environment(name -> null, engine::now));
    }

    /** Null counts as an empty map. */
    Map<String, @Nullable Object> map(Formula formula, String what) {
        Object value = value(formula);
        return value == null ? Map.of() : Values.asMap(value, what);
    }

    void fail(Node at, String message) {
        failures.add(new Problem(at.line(), at.column(), message));
    }
}
