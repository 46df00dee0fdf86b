package dev.lockstep.testkit;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulesTest {
    private final TestEngine engine = new TestEngine();

    private TestWorkflow hourly(String options, String work) {
        return engine.deploy("""
                workflow: report
                triggers:
                  - {cron: '0 * * * *', input: {hour: '${scheduledAt.getHours()}'}%s}
                input: {hour: int}
                steps:
                  - delay: %s
                """.formatted(options, work));
    }

    private static List<Object> hours(TestWorkflow workflow) {
        return workflow.instances().stream()
                .map(instance -> instance.variable("hour"))
                .toList();
    }

    @Test
    void eachInstantStartsOneInstanceEvenAcrossARedeploy() {
        hourly("", "1m");
        engine.advance(ofHours(2));
        var reports = hourly("", "2m");
        engine.advance(ofHours(1));

        assertThat(hours(reports)).containsExactly(1L, 2L, 3L);
        assertThat(reports.instances()).extracting(TestInstance::version).containsExactly(1, 1, 2);
    }

    @Test
    void afterDowntimeOnlyTheLatestInstantRuns() {
        var reports = hourly("", "1m");
        engine.stop();
        engine.advance(ofMinutes(200));
        engine.restart();

        assertThat(hours(reports)).containsExactly(3L);
        assertThat(reports.skippedInstants()).hasSize(2);
    }

    @Test
    void everyMissedInstantRunsWhenAllAreWanted() {
        var reports = hourly(", missed: all", "0s");
        engine.stop();
        engine.advance(ofDays(10));
        engine.restart();

        assertThat(reports.instances()).hasSize(240);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"queue | [1, 2, 3]", "skip | [1, 3]", "allow | [1, 2, 3, 4]"})
    void overlapDecidesWhatAnInstantDoesWhileTheLastStillRuns(String overlap, String started) {
        var reports = hourly(", overlap: " + overlap, "80m");
        engine.advance(ofHours(4));

        assertThat(hours(reports)).hasToString(started);
    }
}
