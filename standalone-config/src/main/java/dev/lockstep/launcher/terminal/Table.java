package dev.lockstep.launcher.terminal;

import java.util.ArrayList;
import java.util.List;

/** Columns of text that come a page at a time. A column widens for a later page, and no cell is ever cut. */
public final class Table {
    /** A longer cell pushes on its own row alone. */
    private static final int WIDEST = 40;

    private final Output output;
    private final int[] widths;
    private final List<List<String>> pending = new ArrayList<>();

    public Table(Output output, List<String> headings) {
        this.output = output;
        widths = new int[headings.size()];
        pending.add(headings);
    }

    public void add(List<String> cells) {
        pending.add(cells.stream().map(Text::escape).toList());
    }

    public void flush() {
        for (List<String> row : pending) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Math.min(WIDEST, width(row.get(i))));
            }
        }
        for (List<String> row : pending) {
            var line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(row.get(i)).append(" ".repeat(2 + Math.max(0, widths[i] - width(row.get(i)))));
            }
            output.line(line.toString().stripTrailing());
        }
        pending.clear();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
