package dev.lockstep.core.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.steps.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReferencePageTest {
    private final String page = Files.readString(Path.of("../../docs/language.md"));

    ReferencePageTest() throws IOException {}

    @Test
    void everyExampleIsADefinitionThatDeploys() {
        List<String> examples = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(examples)
                .isNotEmpty()
                .allSatisfy(example -> assertThat(
                                Definition.parse(example, Surroundings.ANY).name())
                        .isNotEmpty());
    }

    @Test
    void everyKindOfStepIsNamed() {
        assertThat(Steps.ALL).allSatisfy(kind -> assertThat(page).containsPattern("`" + kind.key() + "[`:]"));
    }
}
