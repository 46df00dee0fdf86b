package dev.lockstep.core.language;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** A file that is no definition but is written like one: the same YAML, limits, expressions and problems. */
public final class YamlFile {
    /** No text within the limit takes more bytes of UTF-8. */
    private static final long LARGEST = 3L * Yaml.LONGEST_SOURCE;

    private final Problems problems = new Problems();
    private final Node root;

    /** Throws {@link BadDefinition} if it is not YAML. */
    public YamlFile(String source, String ifEmpty) {
        root = Yaml.read(source, problems, ifEmpty);
    }

    /**
     * The text of such a file, or of a definition.
     *
     * @throws BadDefinition if it is far too long, or not UTF-8
     */
    public static String text(Path file) throws IOException {
        if (Files.size(file) > LARGEST) {
            throw unreadable("The file is longer than the limit of " + Yaml.LONGEST_SOURCE + " characters. Split it.");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw unreadable("The file is not UTF-8 text. Save it as UTF-8.");
        }
    }

    public Node root() {
        return root;
    }

    public Formula value(Node node, Collection<String> variables) {
        return formulas(variables).value(node);
    }

    public Condition condition(Node node, Collection<String> variables) {
        return formulas(variables).condition(node);
    }

    public void problem(Node at, String message) {
        problems.add(at, message);
    }

    /** Throws {@link BadDefinition} with every problem so far. */
    public void refuseIfWrong() {
        problems.refuseIfAny();
    }

    private Formulas formulas(Collection<String> variables) {
        return new Formulas(problems, Context.EMPTY.seeing(variables));
    }

    private static BadDefinition unreadable(String why) {
        return new BadDefinition(List.of(new Problem(1, 1, why)));
    }
}
