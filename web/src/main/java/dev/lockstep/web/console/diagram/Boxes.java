package dev.lockstep.web.console.diagram;

import dev.lockstep.core.language.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The figures that hold text. */
final class Boxes {
    static final int HALF = 120;

    /** How far below the top of a card a line meets its side. */
    static final int PORT = 16;

    private static final int COLUMNS = 29;
    private static final int SMALL_COLUMNS = 32;
    private static final int LINE = 16;
    private static final int INSET = 14;

    private Boxes() {}

    /** A step's kind, what its key says, and its other options in small print. */
    static Figure card(Outline step, String family) {
        String details = step.options().entrySet().stream()
                .filter(option ->
                        !option.getKey().equals(step.kind()) && !option.getKey().equals("id"))
                .map(option -> option.getKey() + " " + option.getValue())
                .collect(Collectors.joining(" · "));
        String subject = step.option(step.kind());
        boolean bare = subject.equals("true") && !family.equals("control");
        return card(step, family, step.kind(), bare ? "" : subject, details);
    }

    static Figure card(Outline step, String family, String heading, String subject, String details) {
        List<String> lines = Lettering.wrap(subject, COLUMNS, 3);
        List<String> small = Lettering.wrap(details, SMALL_COLUMNS, 2);
        int height = 2 * PORT + LINE * (lines.size() + small.size());
        return new Figure(HALF, HALF, height, true, (canvas, x, y) -> {
            canvas.beginNode(step, family + (step.isStep() ? " step" : ""), describe(step));
            canvas.box("box", x - HALF, y, 2 * HALF, height, 8);
            int baseline = y + PORT + 4;
            canvas.text("kind", x - HALF + INSET, baseline, heading);
            if (!step.option("id").isEmpty()) {
                String id = Lettering.cut("#" + step.option("id"), COLUMNS - heading.length());
                canvas.text("name", x + HALF - INSET, baseline, id);
            }
            for (String line : lines) {
                baseline += LINE;
                canvas.text("subject", x - HALF + INSET, baseline, line);
            }
            for (String line : small) {
                baseline += LINE;
                canvas.text("detail", x - HALF + INSET, baseline, line);
            }
            if (step.isStep()) {
                canvas.circle("stop", x - HALF, y + PORT, 6);
            }
            canvas.endNode(step.path(), x + HALF, y);
        });
    }

    /** Names a lane, or the start or end. */
    static Figure label(String text) {
        String shown = Lettering.cut(text, SMALL_COLUMNS);
        int half = 10 + Lettering.columns(shown) * 7 / 2;
        return new Figure(half, half, 20, true, (canvas, x, y) -> {
            canvas.box("pill", x - half, y, 2 * half, 20, 10);
            canvas.text("caption", x, y + 14, shown);
        });
    }

    private static String describe(Outline step) {
        List<String> lines = new ArrayList<>();
        if (!step.options().containsKey(step.kind())) {
            lines.add(step.kind());
        }
        step.options().forEach((key, value) -> lines.add(key + ": " + value));
        lines.add(step.path() + ", line " + step.line());
        return String.join("\n", lines);
    }
}
