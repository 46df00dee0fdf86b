package dev.lockstep.web.console.editor;

import dev.lockstep.core.language.Shape;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Syntax;
import dev.lockstep.core.steps.Steps;
import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A new step as an item of a YAML list, with what its declaration requires, and a sample for each value. */
record Snippet(String kind, List<String> lines) {
    private static final Map<Shape, String> SAMPLES = Map.of(
            Shape.NAME, "name",
            Shape.TEXT, "text",
            Shape.VALUE, "value",
            Shape.CONDITION, "false",
            Shape.DURATION, "1h",
            Shape.TRUE, "true",
            Shape.LIST, "[]",
            Shape.VALUES, "{}");

    static Snippet of(String kind) {
        StepKind found = Steps.ALL.stream()
                .filter(each -> each.key().equals(kind))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("There is no step '" + kind + "'."));
        return new Snippet(kind, item(found.syntax()));
    }

    /** A step on a table or a bean that the author has picked. The columns are for its {@code values}. */
    static Snippet on(String kind, String subject, @Nullable String datasource, List<String> columns) {
        List<String> lines = new ArrayList<>(of(kind).lines);
        lines.set(0, "- " + kind + ": " + scalar(subject));
        if (datasource != null) {
            lines.add(1, "  datasource: " + scalar(datasource));
        }
        if (!columns.isEmpty()) {
            lines.remove("  values: {}");
            lines.add("  values:");
            columns.forEach(column -> lines.add("    " + scalar(column) + ": null"));
        }
        return new Snippet(kind, lines);
    }

    private static List<String> item(Syntax syntax) {
        List<String> lines = new ArrayList<>();
        boolean hasSteps = false;
        for (Map.Entry<String, Syntax.Option> option : syntax.options().entrySet()) {
            Shape shape = option.getValue().shape();
            // An 'if' requires no 'then', but is of no use without.
            if (option.getValue().required() || (shape.holdsSteps() && !hasSteps)) {
                hasSteps |= shape.holdsSteps();
                String sample = shape.holdsSteps() ? "" : " " + SAMPLES.getOrDefault(shape, "null");
                lines.add((lines.isEmpty() ? "- " : "  ") + option.getKey() + ":" + sample);
                within(shape).forEach(line -> lines.add("    " + line));
            }
        }
        return lines;
    }

    private static List<String> within(Shape shape) {
        if (shape.equals(Shape.STEPS)) {
            // It does nothing, and may stand anywhere.
            return of("set").lines;
        }
        if (shape.equals(Shape.BRANCHES)) {
            return item(Steps.PICK_BRANCHES.get(0).syntax());
        }
        if (!shape.holdsSteps()) {
            return List.of();
        }
        List<String> member = item(shape.syntaxes().get(0));
        if (shape.schema().containsKey("items")) {
            return member;
        }
        List<String> named = new ArrayList<>(List.of("first:"));
        member.forEach(line -> named.add("  " + line.substring(2)));
        return named;
    }

    private static String scalar(String text) {
        return text.matches("(?i)(?!(true|false|null)$)[a-z_][\\w.-]*") ? text : Json.write(text);
    }
}
