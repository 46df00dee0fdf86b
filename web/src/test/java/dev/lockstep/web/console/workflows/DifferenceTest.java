package dev.lockstep.web.console.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.web.console.workflows.Difference.Kind;
import dev.lockstep.web.console.workflows.Difference.Line;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DifferenceTest {

    @Test
    void aChangeIsShownWithTheLinesAroundItAndTheRestIsSkipped() {
        String before = numbers(30, "");

        List<Line> lines = Difference.between(before, before.replace("\n15\n", "\nx\ny\n"));

        assertThat(lines.stream().map(Line::text).collect(Collectors.joining("|")))
                .isEqualTo("10 lines are the same|11|12|13|14|15|x|y|16|17|18|19|11 lines are the same");
        assertThat(lines).contains(new Line(Kind.REMOVED, 15, 0, "15"), new Line(Kind.SAME, 16, 17, "16"));
    }

    @Test
    void lineEndingsAndAByteOrderMarkAreNoDifference() {
        assertThat(Difference.between("a\nb\n", "\uFEFFa\r\nb\r\n")).isEmpty();
    }

    @Test
    void everyLineShownStandsAtItsNumberInItsText() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<String> before = random.ints(random.nextInt(25), 0, 4)
                    .mapToObj(String::valueOf)
                    .toList();
            List<String> after = random.ints(random.nextInt(25), 0, 4)
                    .mapToObj(String::valueOf)
                    .toList();

            for (Line line : Difference.between(String.join("\n", before), String.join("\n", after))) {
                assertThat(line.before() == 0 || before.get(line.before() - 1).equals(line.text()))
                        .isTrue();
                assertThat(line.after() == 0 || after.get(line.after() - 1).equals(line.text()))
                        .isTrue();
            }
        }
    }

    @Test
    void twoLongTextsWithNothingInCommonAreShownAsReplacedWhole() {
        assertThat(Difference.between(numbers(100_000, "a"), numbers(100_000, "b")))
                .hasSize(200_000);
    }

    private static String numbers(int count, String prefix) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> prefix + n).collect(Collectors.joining("\n"));
    }
}
