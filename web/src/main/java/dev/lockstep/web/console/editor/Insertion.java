package dev.lockstep.web.console.editor;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Outline;
import dev.lockstep.core.language.Shape;
import dev.lockstep.core.steps.Steps;
import dev.lockstep.runtime.engine.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds where a new step goes: after the step that the cursor is in, or first in the list whose key it is on, or else
 * last in the workflow. The rest of the text, with its comments, stays as it is.
 */
final class Insertion {
    private static final Pattern DASH = Pattern.compile("([ -]*)- +(&\\S+ +)?");
    private static final Pattern KEY = Pattern.compile("[ -]*+\\w++:( *+\\[ *+])? *+(#.*)?");

    /** The line takes a new text, and the lines of the step follow it. */
    record Edit(int line, String text, String step) {}

    private final List<String> lines;
    private final Snippet snippet;
    private final int line;
    private final int column;

    private Insertion(String source, Snippet snippet, int line, int column) {
        this.lines = List.of(source.split("\n", -1));
        this.snippet = snippet;
        this.line = Math.max(1, Math.min(line, lines.size()));
        this.column = column;
    }

    static Edit of(Snippet snippet, String source, int line, int column) {
        Outline document;
        try {
            document = Outline.of(source);
        } catch (BadDefinition broken) {
            throw Refusal.invalid("Mend the YAML first. Until then it is not clear where a step belongs.");
        }
        Insertion insertion = new Insertion(source, snippet, line, column);
        return insertion
                .within(document)
                .or(() -> insertion.atEnd(document))
                .orElseThrow(() -> Refusal.invalid(
                        "The palette adds to a list of 'steps' in which each begins a line with '- '."));
    }

    private Optional<Edit> within(Outline holder) {
        Outline.Slot slot = holder.slots().values().stream()
                .filter(each -> each.line() <= line)
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (slot == null) {
            return Optional.empty();
        }
        Outline item = slot.items().stream()
                .filter(each -> each.line() <= line)
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (item == null) {
            // On 'transaction:' itself the whole step is meant, unless it is still empty.
            boolean meant = slot.items().isEmpty() ? line == slot.line() : line > holder.line();
            return meant && takes(slot) ? first(slot) : Optional.empty();
        }
        return within(item).or(() -> takes(slot) ? after(item, false) : Optional.empty());
    }

    private Optional<Edit> atEnd(Outline document) {
        Outline.Slot steps = document.slots().get("steps");
        if (steps == null) {
            return Optional.empty();
        }
        return steps.items().isEmpty()
                ? first(steps)
                : after(steps.items().get(steps.items().size() - 1), true);
    }

    private boolean takes(Outline.Slot slot) {
        return slot.shape().equals(Shape.STEPS)
                || (slot.shape().equals(Shape.BRANCHES)
                        && Steps.PICK_BRANCHES.stream()
                                .anyMatch(kind -> kind.key().equals(snippet.kind())));
    }

    private Optional<Edit> first(Outline.Slot slot) {
        String text = text(slot.line());
        Matcher key = KEY.matcher(text);
        if (!key.matches()) {
            return Optional.empty();
        }
        String opened = key.group(1) == null ? text : text.substring(0, key.start(1)) + text.substring(key.end(1));
        Optional<Integer> indent = slot.items().isEmpty()
                ? Optional.of(slot.column() + 1)
                : dash(slot.items().get(0));
        return indent.map(spaces -> edit(slot.line(), opened, spaces));
    }

    private Optional<Edit> after(Outline step, boolean whereverTheCursorIs) {
        return dash(step).flatMap(indent -> {
            int last = step.line();
            int next = last + 1;
            for (; next <= lines.size(); next++) {
                String content = text(next).stripLeading();
                if (!content.isEmpty() && text(next).length() - content.length() > indent) {
                    last = next;
                } else if (!content.isEmpty() && !content.startsWith("#")) {
                    break;
                }
            }
            // On an empty line beneath a step, the cursor's indentation says which list is meant.
            boolean meant = line <= last
                    || (line < next && (column > indent || step.path().indexOf('.') < 0));
            return meant || whereverTheCursorIs ? Optional.of(edit(last, text(last), indent)) : Optional.empty();
        });
    }

    /** How far its dash is indented; empty if it has none, as within [ ]. */
    private Optional<Integer> dash(Outline step) {
        String text = text(step.line());
        Matcher dash = DASH.matcher(text.substring(0, Math.min(text.length(), step.column() - 1)));
        return dash.matches() ? Optional.of(dash.end(1)) : Optional.empty();
    }

    private Edit edit(int at, String text, int indent) {
        return new Edit(
                at,
                text,
                snippet.lines().stream().map(each -> " ".repeat(indent) + each).collect(Collectors.joining("\n")));
    }

    private String text(int number) {
        return number <= lines.size() ? lines.get(number - 1) : "";
    }
}
