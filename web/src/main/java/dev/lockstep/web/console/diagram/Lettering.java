package dev.lockstep.web.console.diagram;

import java.util.ArrayList;
import java.util.List;

/** Fits text to a number of columns. The font is monospaced, so the server can measure it. */
final class Lettering {
    private static final int FIRST_WIDE_LETTER = 0x1100;

    private Lettering() {}

    static int columns(String text) {
        return text.codePoints().map(Lettering::columnsOf).sum();
    }

    static String cut(String text, int columns) {
        return fitting(text, columns) == text.length() ? text : text.substring(0, fitting(text, columns - 1)) + "…";
    }

    /** Breaks at spaces where that wastes little, and cuts the last line. */
    static List<String> wrap(String text, int columns, int mostLines) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (!rest.isEmpty()) {
            int end = fitting(rest, columns);
            if (end == rest.length() || lines.size() == mostLines - 1) {
                lines.add(cut(rest, columns));
                break;
            }
            int space = rest.lastIndexOf(' ', end);
            end = space > end / 2 ? space : end;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
        }
        return lines;
    }

    private static int fitting(String text, int columns) {
        int end = 0;
        int room = columns;
        while (end < text.length()) {
            room -= columnsOf(text.codePointAt(end));
            if (room < 0) {
                break;
            }
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    /** It errs on the wide side, which only leaves room unused. */
    private static int columnsOf(int letter) {
        return letter < FIRST_WIDE_LETTER ? 1 : 2;
    }
}
