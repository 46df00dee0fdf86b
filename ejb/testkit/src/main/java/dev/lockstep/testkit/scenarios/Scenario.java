package dev.lockstep.testkit.scenarios;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Problem;
import dev.lockstep.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** One story about a workflow: what happens to it, and what must then hold. */
public final class Scenario {
    private final String name;
    private final int line;
    private final Instant start;
    private final List<Move> moves;

    /**
     * How a playing went.
     *
     * @param failures those of the first step that failed, at their places in the file
     * @param story after a failure, where the instance stands and how it got there
     */
    public record Verdict(List<Problem> failures, List<String> story) {
        public boolean passed() {
            return failures.isEmpty();
        }
    }

    Scenario(String name, int line, Instant start, List<Move> moves) {
        this.name = name;
        this.line = line;
        this.start = start;
        this.moves = moves;
    }

    /** Throws {@link BadDefinition} with every problem of the file, and of the definitions that it names. */
    public static List<Scenario> read(Path file) throws IOException {
        return new ScenarioReader(file).scenarios();
    }

    /** Whether the file is named as one of scenarios is, which sets it apart from the definitions beside it. */
    public static boolean isFileOfScenarios(Path file) {
        return file.toString().matches("(?si).*\\.test\\.(ya?ml|json)");
    }

    public String name() {
        return name;
    }

    public int line() {
        return line;
    }

    /** Plays it on an engine of its own. */
    public Verdict play() {
        Stage stage = new Stage(new TestEngine(start));
        for (Move move : moves) {
            move.play(stage);
            if (!stage.failures.isEmpty()) {
                return new Verdict(
                        List.copyOf(stage.failures),
                        stage.subject == null
                                ? List.of()
                                : stage.subject.toString().lines().toList());
            }
        }
        return new Verdict(List.of(), List.of());
    }
}
