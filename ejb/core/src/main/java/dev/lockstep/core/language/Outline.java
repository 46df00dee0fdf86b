package dev.lockstep.core.language;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A definition, a step or a part of one as it is written, for whatever draws or edits it.
 *
 * @param path the one that the interpreter knows it by; empty for the document
 * @param kind a step's or trigger's key, or else {@code workflow}, {@code case}, {@code catch}, {@code state} or {@code
 *     transition}
 * @param lastLine the one on which its last value begins
 * @param options those that hold no steps, each as one line of text, which is cut if it is long; a state has a {@code
 *     name}
 * @param slots the options that hold steps or parts, as far as they are written
 */
public record Outline(
        String path,
        String kind,
        boolean isStep,
        int line,
        int column,
        int lastLine,
        Map<String, String> options,
        Map<String, Slot> slots) {

    /** Its place is that of its key. */
    public record Slot(Shape shape, int line, int column, List<Outline> items) {}

    /**
     * Passes over whatever is not understood, so that a definition with problems has an outline too.
     *
     * @throws BadDefinition if the text is not YAML
     */
    public static Outline of(String source) {
        return OutlineReader.document(Yaml.read(source, new Problems()));
    }

    /** Empty if it is not written. */
    public String option(String key) {
        return options.getOrDefault(key, "");
    }

    public List<Outline> items(String key) {
        Slot slot = slots.get(key);
        return slot == null ? List.of() : slot.items();
    }

    /** This and all within it, in the order of the source. */
    public Stream<Outline> all() {
        Stream.Builder<Outline> all = Stream.builder();
        addTo(all);
        return all.build();
    }

    /** The innermost step that has begun at this place, and has not ended before its line. */
    public Optional<Outline> stepAt(int atLine, int atColumn) {
        return all().filter(each -> each.isStep && atLine <= each.lastLine)
                .filter(each -> each.line < atLine || (each.line == atLine && each.column <= atColumn))
                .reduce((outer, inner) -> inner);
    }

    private void addTo(Stream.Builder<Outline> all) {
        all.add(this);
        slots.values().forEach(slot -> slot.items().forEach(item -> item.addTo(all)));
    }
}
