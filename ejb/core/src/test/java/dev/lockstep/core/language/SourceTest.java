package dev.lockstep.core.language;

import static dev.lockstep.core.language.ProblemsTest.problems;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTest {
    private static final String CLEAN = """
            workflow: w
            description: |
              Café 😀
              two
            input:
              a: {type: any, default: 0.10}
            steps:
              - log: ${a}
            """;

    private static Object defaultOf(String yaml) {
        String source = "workflow: w\nsteps: []\ninput:\n  a:\n    type: any\n    default: " + yaml;
        return Definition.parse(source, Surroundings.ANY)
                .input()
                .fields()
                .get(0)
                .defaultValue();
    }

    @Test
    void aByteOrderMarkAndCarriageReturnsChangeNothing() {
        String saved = "\uFEFF" + CLEAN.replace("\n", "\r\n");
        Definition definition = Definition.parse(saved, Surroundings.ANY);

        assertThat(definition.description()).isEqualTo("Café 😀\ntwo\n");
        assertThat(definition.source()).isEqualTo(saved);
        assertThat(problems(saved.replace("${a}", "${b}"))).isEqualTo(problems(CLEAN.replace("${a}", "${b}")));
    }

    @Test
    void jsonIsReadWithTabsEscapesAndNoSpaces() {
        String json =
                "{\n\t\"workflow\":\t\"w\",\r\n\t\"description\":\"a\\/b\\t\\ud83d\\ude00\",\n\t\t\"steps\"\t:\t[\n\t\t{\"log\":\"x\"}\t\n\t]\n}\t\n";

        assertThat(Definition.parse(json, Surroundings.ANY).description()).isEqualTo("a/b\t😀");
    }

    @Test
    void numbersAreExactAndOtherWordsStayText() {
        assertThat(defaultOf("0.10")).isEqualTo(new BigDecimal("0.10"));
        assertThat(defaultOf("0.12345678901234567890123")).isEqualTo(new BigDecimal("0.12345678901234567890123"));
        assertThat(defaultOf("9007199254740993")).isEqualTo(9007199254740993L);
        assertThat(defaultOf("0x1F")).isEqualTo(31L);
        assertThat(defaultOf("[no, on, 1.2.3, 2030-01-01, 12:30, '1', !!str 2, $${x}]".replace("$${x}", "'$${x}'")))
                .isEqualTo(List.of("no", "on", "1.2.3", "2030-01-01", "12:30", "1", "2", "${x}"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            set: {n: ${n + 1}} => needs quotes inside { }
            log: ${n > 0 ? 'a' : 'b'} => when it has ': ' in it
            log: Total: 5 => Put text that has ': ' in it in quotes
            {if: !done , then: []} => begins with '!' in quotes
            {if: ! n , then: []} => begins with '!' in quotes
            log: *all => put it in quotes
            log: "a" + b => quotes around all of it
            {log: a, log: b} => 'log' is given twice
            {log: a, <<: {id: b}} => no merge key
            set: {n: .inf} => Numbers are exact
            set: {n: 99999999999999999999} => too large for an int
            set: {n: 1e99999999999} => past the limit
            log: ${n + ' #'} => never closed
            """)
    void theTrapsOfYamlAreExplained(String step, String expected) {
        assertThat(problems("workflow: w\nvars: {n: 0}\nsteps:\n  - " + step + "\n"))
                .anySatisfy(problem ->
                        assertThat(problem.toString()).startsWith("4:").contains(expected));
    }

    @Test
    void whatIsNoDefinitionAtAllIsRefusedPlainly() {
        assertThat(problems("# nothing")).singleElement().asString().contains("empty");
        assertThat(problems("[1]")).singleElement().asString().contains("must be a map");
        assertThat(problems(CLEAN + "---\n" + CLEAN)).singleElement().asString().startsWith("9:1: A second document");
        assertThat(problems("workflow: w\nsteps:\n\t- log: a"))
                .singleElement()
                .asString()
                .startsWith("3:")
                .contains("not tabs");
        assertThat(problems("workflow: w\nst\0eps: []"))
                .singleElement()
                .asString()
                .startsWith("2:3: The character U+0000");
    }

    @Test
    void anAliasRepeatsStepsAsStepsOfTheirOwn() {
        Definition definition = Definition.parse("workflow: w\nsteps: [&hello {log: a}, *hello]", Surroundings.ANY);

        assertThat(definition.step("steps[1]")).isNotNull().isNotSameAs(definition.step("steps[0]"));
    }

    @Test
    void aSourcePastALimitIsRefusedByThatLimit() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        StringBuilder tower = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 120; i++) {
            laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
            tower.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
        }

        assertThat(problems(laughs.toString())).singleElement().asString().contains("aliases written out");
        assertThat(problems(tower.toString())).singleElement().asString().contains("nested deeper");
        assertThat(problems("a: &a [*a]")).singleElement().asString().contains("no such anchor");
        assertThat(problems("[".repeat(500_000))).singleElement().asString().contains("nested deeper");
        assertThat(problems("#".repeat(2_000_000))).singleElement().asString().contains("longer than the limit");
        assertThat(problems("workflow: w\nsteps:\n" + "- log: a\n".repeat(10_001)))
                .singleElement()
                .asString()
                .contains("10000 steps");
    }

    @Test
    void aDamagedSourceIsEitherAcceptedOrRefusedWithProblems() throws IOException {
        String source = Files.readString(Path.of("src/test/resources/states/everything.yaml"));
        List<String> scraps = List.of(
                "", "", " ", "\n", "null", "[]", "{}", "[[1]]", "- ", ": ", "${", "}", "'", "1", "\"\\U", "&a ", "*a",
                "%");
        Random random = new Random(7);
        Matcher word = Pattern.compile("\\[[^\\[\\]]*]|\\{[^{}]*}|[\\w.]+").matcher(source);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            if (word.find(random.nextInt(source.length()))) {
                String damaged = source.substring(0, word.start())
                        + scraps.get(random.nextInt(scraps.size()))
                        + source.substring(word.end());
                try {
                    Definition.parse(damaged, Surroundings.ANY);
                } catch (BadDefinition e) {
                    assertThat(e.problems())
                            .isNotEmpty()
                            .allMatch(problem -> problem.line() > 0 && problem.column() > 0);
                    refused++;
                }
            }
        }

        assertThat(refused).isGreaterThan(500);
    }
}
