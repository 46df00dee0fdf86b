package dev.lockstep.web.console.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Outline;
import dev.lockstep.core.language.StepKind;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.steps.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InsertionTest {
    private static final String SOURCE = """
            workflow: w
            steps:
            - log: |
                one

                two
            - if: true
              then:
                  - log: a
            # a comment at the margin
                    id: a

              else: [] # nothing yet
            - transaction:
                - sequence: [{log: b}]
            - pick:
                - receive: m
            output: {}
            """;

    @ParameterizedTest
    @CsvSource({
        "1, 1, steps[4]",
        "2, 1, steps[0]",
        "5, 1, steps[1]",
        "7, 1, steps[2]",
        "8, 1, steps[1].then[0]",
        "9, 1, steps[1].then[1]",
        "12, 7, steps[1].then[1]",
        "12, 1, steps[2]",
        "13, 1, steps[1].else[0]",
        "14, 1, steps[3]",
        "15, 20, steps[2].transaction[1]",
        "17, 1, steps[4]",
        "18, 1, steps[4]"
    })
    void aStepGoesAfterTheOneAtTheCursorOrFirstBeneathAKey(int line, int column, String path) {
        String edited = insert(Snippet.of("persist"), SOURCE, line, column);

        assertThat(Outline.of(edited).all().filter(step -> step.kind().equals("persist")))
                .extracting(Outline::path)
                .containsExactly(path);
        assertThat(edited).contains("# a comment at the margin", "# nothing yet");
    }

    @Test
    void aWaitBecomesABranchOfThePickAtTheCursor() {
        assertThat(insert(Snippet.of("delay"), SOURCE, 17, 1)).contains("    - receive: m\n    - delay: 1h\n");
    }

    @Test
    void everyKindOfStepIsInsertedAsValidUnlessOnlyItsAuthorCanSayMore() {
        List<String> incomplete = new ArrayList<>();
        for (StepKind kind : Steps.ALL) {
            String edited = insert(Snippet.of(kind.key()), "workflow: w\nsteps: []", 1, 1);

            assertThat(Outline.of(edited).items("steps"))
                    .extracting(Outline::kind)
                    .containsExactly(kind.key());
            try {
                Definition.parse(edited, Surroundings.ANY);
            } catch (BadDefinition e) {
                incomplete.add(kind.key());
            }
        }
        assertThat(incomplete).containsExactlyInAnyOrder("signal", "update", "rethrow", "compensate");
    }

    @Test
    void fromAnyLineOfAnyExampleOneStepIsAddedAndNoneIsLost() throws Exception {
        try (Stream<Path> files = Files.walk(Path.of("../examples"), 2)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".yaml")).toList()) {
                String source = Files.readString(file);
                for (int line = 1; line <= source.lines().count(); line++) {
                    String edited = insert(Snippet.of("set"), source, line, 1);

                    assertThat(steps(edited)).as(edited).isEqualTo(steps(source) + 1);
                }
            }
        }
    }

    @Test
    void aPickedTableComesWithItsColumnsQuotedWhereYamlNeedsIt() {
        assertThat(Snippet.on("create", "a: b", "sales", List.of("id", "null")).lines())
                .containsExactly(
                        "- create: \"a: b\"", "  datasource: sales", "  values:", "    id: null", "    \"null\": null");
    }

    @Test
    void jsonAndBrokenYamlAreLeftAloneWithTheReason() {
        assertThatThrownBy(() -> insert(Snippet.of("log"), "{\"steps\": [{\"log\": 1}]}", 1, 15))
                .hasMessageContaining("begins a line with '- '");
        assertThatThrownBy(() -> insert(Snippet.of("log"), "steps: [", 1, 1)).hasMessageContaining("Mend the YAML");
    }

    private static long steps(String source) {
        return Outline.of(source).all().filter(Outline::isStep).count();
    }

    private static String insert(Snippet snippet, String source, int line, int column) {
        Insertion.Edit edit = Insertion.of(snippet, source, line, column);
        List<String> lines = new ArrayList<>(List.of(source.split("\n", -1)));
        lines.set(edit.line() - 1, edit.text() + "\n" + edit.step());
        return String.join("\n", lines);
    }
}
