package dev.lockstep.web.console.diagram;

import dev.lockstep.core.language.Outline;
import java.util.Map;
import java.util.Set;

/** Writes the SVG. Every text passes through here, and is escaped. */
final class Canvas {
    private static final int BEND = 8;

    // Three layers, so that no frame hides a line, and no line crosses a box.
    private final StringBuilder frames = new StringBuilder();
    private final StringBuilder lines = new StringBuilder();
    private final StringBuilder boxes = new StringBuilder();
    private final Map<String, String> states;
    private final Set<String> breakpoints;
    private boolean hasTabStop;

    Canvas(Map<String, String> states, Set<String> breakpoints) {
        this.states = states;
        this.breakpoints = breakpoints;
    }

    String svg(int width, int height, String label) {
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"flow\" role=\"group\" width=\"" + width
                + "\" height=\"" + height + "\" viewBox=\"0 0 " + width + " " + height + "\" aria-label=\""
                + escape(label) + "\">" + frames + lines + boxes
                + "</svg>";
    }

    /** Only the first is a stop for Tab. The arrow keys lead to the others. */
    void beginNode(Outline step, String family, String description) {
        String path = step.path();
        String state = states.getOrDefault(path, "");
        String label = escape(description + (state.isEmpty() ? "" : "\n" + state));
        boxes.append("<g class=\"node " + family + (state.isEmpty() ? "" : " " + state)
                + (breakpoints.contains(path) ? " breakpoint" : "") + "\" data-path=\"" + escape(path)
                + "\" data-line=\"" + step.line() + "\" data-column=\"" + step.column() + "\" data-last=\""
                + step.lastLine() + "\" role=\"button\" tabindex=\"" + (hasTabStop ? -1 : 0) + "\"><title>"
                + label + "</title>");
        hasTabStop = true;
    }

    /** The state is told by a sign as well as by colour. */
    void endNode(String path, int right, int top) {
        String state = states.get(path);
        if (state != null) {
            String sign = switch (state) {
                case "done" -> "m-4 0l3 3l5-6";
                case "reached" -> "m-3.500 0h7";
                case "failed" -> "m-3-3l6 6m0-6l-6 6";
                default -> "m-2-3.500l5 3.500l-5 3.500z";
            };
            circle("badge", right - 2, top + 2, 9);
            boxes.append("<path class=\"sign\" d=\"M" + (right - 2) + " " + (top + 2) + sign + "\"/>");
        }
        boxes.append("</g>");
    }

    void frame(String style, int x, int y, int width, int height) {
        rectangle(frames, "frame " + style, x, y, width, height, 12);
    }

    void box(String style, int x, int y, int width, int height, int radius) {
        rectangle(boxes, style, x, y, width, height, radius);
    }

    void circle(String style, int x, int y, int radius) {
        boxes.append("<circle class=\"" + style + "\" cx=\"" + x + "\" cy=\"" + y + "\" r=\"" + radius + "\"/>");
    }

    void text(String style, int x, int y, String text) {
        boxes.append("<text class=\"" + style + "\" x=\"" + x + "\" y=\"" + y + "\">" + escape(text) + "</text>");
    }

    /** Through the points x, y, x, y and so on, each level with the last or plumb. */
    void line(String style, int... points) {
        lines.append("<path class=\"edge " + style + "\" d=\"M" + points[0] + " " + points[1]);
        for (int i = 2; i < points.length; i += 2) {
            int x = points[i];
            int y = points[i + 1];
            if (i + 2 == points.length) {
                lines.append("L" + x + " " + y);
            } else {
                lines.append("L" + towards(x, points[i - 2]) + " " + towards(y, points[i - 1]) + "Q" + x + " " + y + " "
                        + towards(x, points[i + 2]) + " " + towards(y, points[i + 3]));
            }
        }
        lines.append("\"/>");
    }

    void arrow(String style, int... points) {
        line(style, points);
        int last = points.length - 2;
        int dx = Integer.signum(points[last] - points[last - 2]);
        int dy = Integer.signum(points[last + 1] - points[last - 1]);
        lines.append("<path class=\"tip\" d=\"M" + points[last] + " " + points[last + 1] + "l" + (-7 * dx + 4 * dy)
                + " " + (-7 * dy + 4 * dx) + "l" + (-8 * dy) + " " + (-8 * dx) + "z\"/>");
    }

    private static int towards(int from, int to) {
        return from + Math.max(-BEND, Math.min(BEND, (to - from) / 2));
    }

    private static void rectangle(StringBuilder layer, String style, int x, int y, int width, int height, int radius) {
        layer.append("<rect class=\"" + style + "\" x=\"" + x + "\" y=\"" + y + "\" width=\"" + width + "\" height=\""
                + height + "\" rx=\"" + radius + "\"/>");
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ("<>&\"'\n".indexOf(c) >= 0) {
                escaped.append("&#").append((int) c).append(';');
            } else {
                // XML has no way to write these.
                escaped.append(c < ' ' || c >= 0xFFFE ? '\uFFFD' : c);
            }
        }
        return escaped.toString();
    }
}
