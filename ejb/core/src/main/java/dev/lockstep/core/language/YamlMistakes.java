package dev.lockstep.core.language;

import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Says what an author can do about a source that is not YAML. */
final class YamlMistakes {
    private YamlMistakes() {}

    static BadDefinition explain(YamlEngineException e, String source, Problems problems) {
        if (e instanceof ReaderException unreadable) {
            int at = Math.max(0, source.indexOf(unreadable.getCodePoint()));
            String before = source.substring(0, at);
            return problems.fatal(
                    (int) before.chars().filter(c -> c == '\n').count() + 1,
                    at - before.lastIndexOf('\n'),
                    "The character U+%04X is not allowed here. Remove it, and save the file as UTF-8."
                            .formatted(unreadable.getCodePoint()));
        }
        if (!(e instanceof MarkedYamlEngineException marked)
                || marked.getProblemMark().isEmpty()) {
            return problems.fatal(1, 1, "This is not YAML or JSON: " + e.getMessage());
        }
        Mark mark = marked.getProblemMark().orElseThrow();
        String line = source.lines().skip(mark.getLine()).findFirst().orElse("");
        String problem = marked.getProblem();
        String begun = marked.getContextMark()
                .filter(context -> context.getLine() < mark.getLine())
                .map(context -> ", " + marked.getContext() + " that begins on line " + (context.getLine() + 1))
                .orElse("");
        return problems.fatal(
                mark.getLine() + 1,
                mark.getColumn() + 1,
                "This is not valid YAML: " + problem + begun + ". " + mend(problem, line, mark.getColumn()));
    }

    private static String mend(String problem, String line, int column) {
        String before = line.substring(0, Math.min(line.length(), column + 1));
        if (problem.contains("TAB") || (before.isBlank() && before.contains("\t"))) {
            return "Indent with spaces, not tabs.";
        }
        if (before.contains("${")) {
            return "An expression needs quotes inside { } or [ ], and when it has ': ' in it, as in \"${a ? b : c}\".";
        }
        if (problem.contains("mapping values are not allowed")) {
            return "Put text that has ': ' in it in quotes; otherwise check this line's indentation.";
        }
        if (line.matches(".*:\\s+['\"!*&|>@`%\\[].*")) {
            return "A value that begins with a quote or a sign needs quotes around all of it.";
        }
        return "Check the indentation, and that brackets and quotes are closed.";
    }
}
