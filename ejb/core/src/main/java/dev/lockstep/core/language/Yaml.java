package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Turns the source into {@link Node}s, within the limits. It works from the parser's events, to keep the raw text. */
final class Yaml {
    static final int LONGEST_SOURCE = 1 << 20;
    static final int DEEPEST = 100;

    /** The most that the source may come to with its aliases written out. */
    private static final int LONGEST_EXPANDED = 4 * LONGEST_SOURCE;

    private static final int NODE_SIZE = 4;

    private final Problems problems;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long size;
    private int deepest;

    private record Anchored(Node node, long size, int height) {}

    private Yaml(String source, Problems problems) {
        this.problems = problems;
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(source.length() + 1)
                .build();
        events = new Parse(settings).parseString(source).iterator();
    }

    static Node read(String source, Problems problems) {
        return read(source, problems, "The definition is empty. It needs at least 'workflow' and 'steps'.");
    }

    static Node read(String source, Problems problems, String ifEmpty) {
        if (source.length() > LONGEST_SOURCE) {
            throw problems.fatal(
                    1,
                    1,
                    "The definition is longer than the limit of " + LONGEST_SOURCE
                            + " characters. Move parts of it into child workflows.");
        }
        String text = source.startsWith("\uFEFF") ? source.substring(1) : source;
        try {
            return new Yaml(text, problems).document(ifEmpty);
        } catch (YamlEngineException e) {
            throw YamlMistakes.explain(e, text, problems);
        }
    }

    private Node document(String ifEmpty) {
        events.next();
        if (events.next().getEventId() != Event.ID.DocumentStart) {
            throw problems.fatal(1, 1, ifEmpty);
        }
        Node root = node(events.next(), 0);
        events.next();
        Event after = events.next();
        if (after.getEventId() != Event.ID.StreamEnd) {
            problems.add(
                    line(after), column(after), "A second document begins here. Put each workflow in its own file.");
        }
        return root;
    }

    private Node node(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        long sizeBefore = size;
        int deepestBefore = deepest;
        deepest = depth;
        grow(event, NODE_SIZE, depth);
        Node node;
        if (event instanceof ScalarEvent scalar) {
            node = scalar(scalar);
        } else {
            ((CollectionStartEvent) event).getTag().ifPresent(tag -> refuseTag(event, tag));
            node = event.getEventId() == Event.ID.SequenceStart ? sequence(event, depth) : mapping(event, depth);
        }
        Anchored anchored = new Anchored(node, size - sizeBefore, deepest - depth);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node alias(AliasEvent alias, int depth) {
        String name = alias.getAlias().getValue();
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw problems.fatal(
                    line(alias),
                    column(alias),
                    "YAML reads " + Values.quote("*" + name)
                            + " as an alias, and no such anchor ends before it. If it is text, put it in quotes.");
        }
        grow(alias, anchored.size(), depth + anchored.height());
        return anchored.node();
    }

    private void grow(Event event, long more, int depth) {
        size += more;
        deepest = Math.max(deepest, depth);
        if (depth > DEEPEST) {
            throw problems.fatal(
                    line(event),
                    column(event),
                    "This is nested deeper than the limit of " + DEEPEST
                            + " levels. Move the inner steps into a child workflow.");
        }
        if (size > LONGEST_EXPANDED) {
            throw problems.fatal(
                    line(event),
                    column(event),
                    "With its aliases written out, the definition is past the" + " limit of " + (LONGEST_EXPANDED >> 20)
                            + " MB. Move what repeats into a child workflow.");
        }
    }

    private Node sequence(Event start, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.SequenceEnd; event = events.next()) {
            items.add(node(event, depth + 1));
        }
        return new Node.Sequence(line(start), column(start), items);
    }

    private Node mapping(Event start, int depth) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.MappingEnd; event = events.next()) {
            Node key = node(event, depth + 1);
            Node value = node(events.next(), depth + 1);
            if (!(key instanceof Node.Scalar name)) {
                problems.add(
                        key,
                        "A key must be text, but this is " + key.describe()
                                + ". Expressions are written ${...}, and need quotes inside { } and [ ].");
            } else if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && name.text().equals("<<")) {
                problems.add(key, "YAML 1.2 has no merge key '<<'. Write the keys out, or alias the whole map.");
            } else {
                Node.Entry first = entries.putIfAbsent(name.text(), new Node.Entry(name, value));
                if (first != null) {
                    problems.add(
                            key,
                            Values.quote(name.text()) + " is given twice, here and on line "
                                    + first.key().line() + ". Remove one; a new step begins with '- '.");
                }
            }
        }
        return new Node.Mapping(line(start), column(start), entries);
    }

    private Node scalar(ScalarEvent event) {
        String text = event.getValue();
        grow(event, text.length(), 0);
        Optional<String> tag = event.getTag();
        tag.filter(name -> !name.equals("tag:yaml.org,2002:str")).ifPresent(name -> refuseTag(event, name));
        Object value = text;
        try {
            value = event.isPlain() && tag.isEmpty() ? Scalars.resolve(text) : Values.of(text);
        } catch (BadValue e) {
            problems.add(line(event), column(event), String.valueOf(e.getMessage()));
        }
        Mark start = event.getStartMark().orElseThrow();
        Mark end = event.getEndMark().orElseThrow();
        int quotes = event.isPlain() ? 0 : 1;
        boolean verbatim = start.getLine() == end.getLine()
                && end.getColumn() - start.getColumn() == text.codePointCount(0, text.length()) + 2 * quotes;
        return new Node.Scalar(line(event), column(event), text, value, verbatim ? column(event) + quotes : 0);
    }

    private void refuseTag(Event event, String tag) {
        problems.add(
                line(event),
                column(event),
                "YAML reads " + Values.quote(tag)
                        + " as a tag. Put a value that begins with '!' in quotes, or write it as ${!...}.");
    }

    private static int line(Event event) {
        return event.getStartMark().orElseThrow().getLine() + 1;
    }

    private static int column(Event event) {
        return event.getStartMark().orElseThrow().getColumn() + 1;
    }
}
