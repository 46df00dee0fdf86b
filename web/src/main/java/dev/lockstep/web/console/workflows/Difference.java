package dev.lockstep.web.console.workflows;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;

/** The lines in which two texts differ, each change with a few lines around it. */
public final class Difference {
    private static final int CONTEXT = 4;

    /** The comparison takes quadratic time at worst. A changed stretch of more lines is shown as replaced whole. */
    private static final int MOST_COMPARED = 20_000;

    public enum Kind {
        SAME,
        REMOVED,
        ADDED,
        SKIPPED
    }

    /** A line's number is 0 in the text that lacks it. */
    public record Line(Kind kind, int before, int after, String text) {}

    private final List<String> before;
    private final List<String> after;
    private final List<Line> lines = new ArrayList<>();
    private final List<Line> additions = new ArrayList<>();
    private int left;
    private int right;

    private Difference(String before, String after) {
        this.before = lines(before);
        this.after = lines(after);
    }

    /** Empty if they are the same. */
    static List<Line> between(String before, String after) {
        return new Difference(before, after).compare();
    }

    private static List<String> lines(String source) {
        return source.replaceFirst("^\uFEFF", "").lines().toList();
    }

    private List<Line> compare() {
        int head = 0;
        int beforeEnd = before.size();
        int afterEnd = after.size();
        while (head < Math.min(beforeEnd, afterEnd) && before.get(head).equals(after.get(head))) {
            head++;
        }
        while (head < Math.min(beforeEnd, afterEnd) && before.get(beforeEnd - 1).equals(after.get(afterEnd - 1))) {
            beforeEnd--;
            afterEnd--;
        }
        List<String> removed = before.subList(head, beforeEnd);
        List<String> added = after.subList(head, afterEnd);
        if (removed.size() + added.size() > MOST_COMPARED) {
            change(head, removed.size(), added.size());
        } else {
            for (AbstractDelta<String> delta : DiffUtils.diff(removed, added, new MyersDiffWithLinearSpace<String>())
                    .getDeltas()) {
                change(
                        head + delta.getSource().getPosition(),
                        delta.getSource().size(),
                        delta.getTarget().size());
            }
        }
        if (left + right > 0) {
            same(before.size(), CONTEXT, 0);
        }
        return lines;
    }

    private void change(int at, int removed, int added) {
        // Changes that touch are shown as one: all that goes, then all that comes.
        if (at > left) {
            same(at, left + right == 0 ? 0 : CONTEXT, CONTEXT);
        }
        for (int i = 0; i < removed; i++, left++) {
            lines.add(new Line(Kind.REMOVED, left + 1, 0, before.get(left)));
        }
        for (int i = 0; i < added; i++, right++) {
            additions.add(new Line(Kind.ADDED, 0, right + 1, after.get(right)));
        }
    }

    private void same(int until, int leading, int trailing) {
        lines.addAll(additions);
        additions.clear();
        int gap = left + leading;
        int skipped = until - trailing - gap;
        for (; left < until; left++, right++) {
            if (skipped < 2 || left < gap || left >= gap + skipped) {
                lines.add(new Line(Kind.SAME, left + 1, right + 1, before.get(left)));
            } else if (left == gap) {
                lines.add(new Line(Kind.SKIPPED, 0, 0, skipped + " lines are the same"));
            }
        }
    }
}
