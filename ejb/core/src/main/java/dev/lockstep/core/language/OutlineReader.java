package dev.lockstep.core.language;

import dev.lockstep.core.steps.Steps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the declarations that the parser checks against, so a new kind of step needs nothing here. */
final class OutlineReader {
    private static final int LONGEST_OPTION = 300;
    private static final List<Syntax> STEPS = withCommon(Steps.ALL);
    private static final List<Syntax> BRANCHES = withCommon(Steps.PICK_BRANCHES);

    private OutlineReader() {}

    static Outline document(Node node) {
        return read(node, Definition.SYNTAX, "", false, Map.of());
    }

    private static List<Syntax> withCommon(List<StepKind> kinds) {
        return kinds.stream().map(kind -> kind.syntax().and(StepReader.COMMON)).toList();
    }

    private static Outline read(Node node, Syntax syntax, String path, boolean isStep, Map<String, String> given) {
        Map<String, String> options = new LinkedHashMap<>(given);
        Map<String, Outline.Slot> slots = new LinkedHashMap<>();
        entries(node).forEach((key, entry) -> {
            Syntax.Option option = syntax.options().get(key);
            if (option != null && (option.shape().holdsSteps() || option.shape().equals(TriggerReader.SHAPE))) {
                List<Outline> items = items(entry.value(), option.shape(), path.isEmpty() ? key : path + "." + key);
                slots.put(
                        key,
                        new Outline.Slot(
                                option.shape(), entry.key().line(), entry.key().column(), items));
            } else if (option != null) {
                options.put(key, text(entry.value()));
            }
        });
        return new Outline(path, syntax.name(), isStep, node.line(), node.column(), lastLine(node), options, slots);
    }

    private static int lastLine(Node node) {
        int last = node.line();
        if (node instanceof Node.Sequence list && !list.items().isEmpty()) {
            last = Math.max(last, lastLine(list.items().get(list.items().size() - 1)));
        }
        return entries(node).values().stream()
                .reduce((earlier, later) -> later)
                .map(entry -> Math.max(entry.key().line(), lastLine(entry.value())))
                .orElse(last);
    }

    private static List<Outline> items(Node node, Shape shape, String path) {
        List<Syntax> candidates =
                shape.equals(Shape.STEPS) ? STEPS : shape.equals(Shape.BRANCHES) ? BRANCHES : shape.syntaxes();
        boolean steps = shape.syntaxes().isEmpty();
        List<Outline> items = new ArrayList<>();
        if (node instanceof Node.Sequence list) {
            for (int i = 0; i < list.items().size(); i++) {
                Node item = list.items().get(i);
                Syntax syntax = candidates.size() == 1 ? candidates.get(0) : keyed(item, candidates);
                if (syntax != null) {
                    items.add(read(item, syntax, path + "[" + i + "]", steps, Map.of()));
                }
            }
        } else if (candidates.size() == 1) {
            entries(node).forEach((name, entry) -> {
                // A member's place is that of its name.
                Node named = new Node.Mapping(entry.key().line(), entry.key().column(), entries(entry.value()));
                items.add(read(named, candidates.get(0), path + Clause.segment(name), false, Map.of("name", name)));
            });
        }
        return items;
    }

    private static @Nullable Syntax keyed(Node node, List<Syntax> candidates) {
        Map<String, Node.Entry> entries = entries(node);
        return candidates.stream()
                .filter(syntax -> entries.containsKey(syntax.name()))
                .findFirst()
                .orElse(null);
    }

    private static Map<String, Node.Entry> entries(Node node) {
        return node instanceof Node.Mapping map ? map.entries() : Map.of();
    }

    private static String text(Node node) {
        StringBuilder text = new StringBuilder();
        write(node, text, false);
        return Texts.cut(text.toString(), LONGEST_OPTION)
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static void write(Node node, StringBuilder text, boolean nested) {
        if (node instanceof Node.Scalar scalar) {
            text.append(scalar.text());
            return;
        }
        String separator = "";
        if (node instanceof Node.Sequence list) {
            text.append('[');
            for (Node item : list.items()) {
                write(item, text.append(separator), true);
                separator = ", ";
            }
            text.append(']');
            return;
        }
        text.append(nested ? "{" : "");
        for (Node.Entry entry : entries(node).values()) {
            write(
                    entry.value(),
                    text.append(separator).append(entry.key().text()).append(": "),
                    true);
            separator = ", ";
        }
        text.append(nested ? "}" : "");
    }
}
