package dev.lockstep.web.console.diagram;

import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Outline;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The picture of a definition. A page puts it, unescaped, in an element of the class {@code diagram}, and loads
 * diagram.css and diagram.js. Each step in it is a {@code g.node} with {@code data-path} and {@code data-line}.
 */
public final class Diagram {
    private static final int MARGIN = 24;

    private Diagram() {}

    public static String svg(Definition definition, Marks marks) {
        return svg(Outline.of(definition.source()), marks);
    }

    public static String svg(Outline document, Marks marks) {
        Map<String, String> paths = paths(document);
        Map<String, String> states = new HashMap<>();
        mark(marks.reached(), "reached", paths, states);
        mark(marks.done(), "done", paths, states);
        mark(marks.current(), "current", paths, states);
        mark(marks.failed(), "failed", paths, states);
        Map<String, String> breakpoints = new HashMap<>();
        mark(marks.breakpoints(), "breakpoint", paths, breakpoints);

        Figure figure = Figures.document(document);
        Canvas canvas = new Canvas(states, breakpoints.keySet());
        figure.draw(canvas, MARGIN + figure.left(), MARGIN);
        return canvas.svg(
                figure.width() + 2 * MARGIN,
                figure.height() + 2 * MARGIN,
                "The steps of " + document.option("workflow"));
    }

    /** The path for each path and id. */
    static Map<String, String> paths(Outline document) {
        Map<String, String> paths = new HashMap<>();
        document.all().forEach(each -> paths.put(each.path(), each.path()));
        document.all()
                .filter(each -> !each.option("id").isEmpty())
                .forEach(each -> paths.putIfAbsent(each.option("id"), each.path()));
        return paths;
    }

    /** The path of what is drawn for the step; empty if nothing is. */
    static String drawn(String step, Map<String, String> paths) {
        String name = step;
        while (!paths.containsKey(name)) {
            name = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        }
        return paths.getOrDefault(name, "");
    }

    private static void mark(Set<String> steps, String mark, Map<String, String> paths, Map<String, String> marked) {
        for (String step : steps) {
            String path = drawn(step, paths);
            if (!path.isEmpty()) {
                marked.put(path, mark);
            }
        }
    }
}
