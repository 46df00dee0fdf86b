package dev.lockstep.core.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Limits;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Cron HOURLY = Cron.parse("0 * * * *", ZoneOffset.UTC);

    private static Instant at(String time) {
        return OffsetDateTime.parse(time).toInstant();
    }

    private static List<String> after(String start, String expression, int count) {
        Cron cron = Cron.parse(expression, BERLIN);
        return Stream.iterate(cron.next(at(start)), cron::next)
                .limit(count)
                .map(instant -> instant.atZone(BERLIN).toOffsetDateTime().toString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */20 * * * * *      | 2030-01-01T00:00:20+01:00 | 2030-01-01T00:00:40+01:00
            0 9,17 * * mon-fri  | 2030-01-01T09:00+01:00    | 2030-01-01T17:00+01:00
            0 0 * * 7           | 2030-01-06T00:00+01:00    | 2030-01-13T00:00+01:00
            0 0 ? * SAT-SUN     | 2030-01-05T00:00+01:00    | 2030-01-06T00:00+01:00
            0 0 2 * FRI         | 2030-01-02T00:00+01:00    | 2030-01-04T00:00+01:00
            0 0 L * *           | 2030-01-31T00:00+01:00    | 2030-02-28T00:00+01:00
            0 0 29 FEB *        | 2032-02-29T00:00+01:00    | 2036-02-29T00:00+01:00
            @monthly            | 2030-02-01T00:00+01:00    | 2030-03-01T00:00+01:00
            """)
    void fieldsAreReadAsInUnixCron(String expression, String first, String second) {
        assertThat(after("2030-01-01T00:00+01:00", expression, 2)).containsExactly(first, second);
    }

    @Test
    void aSkippedTimeRunsOnceJustAfterTheGap() {
        assertThat(after("2030-03-30T12:00+01:00", "15,30 2 * * *", 2))
                .containsExactly("2030-03-31T03:00+02:00", "2030-04-01T02:15+02:00");
    }

    @Test
    void aDoubledTimeRunsOnce() {
        assertThat(after("2030-10-26T12:00+02:00", "30 2 * * *", 2))
                .containsExactly("2030-10-27T02:30+02:00", "2030-10-28T02:30+01:00");
        assertThat(after("2030-10-27T02:10+01:00", "30 2 * * *", 1)).containsExactly("2030-10-28T02:30+01:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"})
    void aRhythmKeepsItsBeatAndADailyTimeItsCountThroughAWholeYear(String zone) {
        Cron quarterly = Cron.parse("*/15 * * * *", ZoneId.of(zone));
        Instant start = LocalDate.of(2030, 1, 1).atStartOfDay(ZoneId.of(zone)).toInstant();
        Instant end = start.plus(Duration.ofDays(365));
        for (Instant beat = start; beat.isBefore(end); beat = beat.plusSeconds(900)) {
            assertThat(quarterly.next(beat.plusMillis(1))).isEqualTo(beat.plusSeconds(900));
        }
        for (int hour = 0; hour < 24; hour++) {
            Cron daily = Cron.parse("15 " + hour + " * * *", ZoneId.of(zone));
            assertThat(Stream.iterate(daily.next(start), end::isAfter, daily::next))
                    .hasSize(365);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "* * * *,five fields",
        "61 * * * *,cannot be the minute",
        "* * * * MOO,SUN to SAT",
        "*/0 * * * *,from 1 to 60",
        "*/90 * * * *,from 1 to 60",
        "* 5-2 * * *,runs backwards",
        "0 0 30 2 *,never comes"
    })
    void nonsenseIsRefused(String expression, String message) {
        assertThatThrownBy(() -> Cron.parse(expression, BERLIN))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(message);
    }

    @Test
    void afterDowntimeThePolicyDecidesWhatRuns() {
        Instant handled = at("2030-01-01T00:00Z");
        Instant now = at("2030-01-01T03:20Z");
        Instant one = at("2030-01-01T01:00Z");
        Instant two = at("2030-01-01T02:00Z");
        Instant three = at("2030-01-01T03:00Z");

        assertThat(HOURLY.due(handled, now, Missed.ONCE))
                .isEqualTo(new Due(List.of(three), List.of(one, two), two, three));
        assertThat(HOURLY.due(handled, now, Missed.SKIP))
                .isEqualTo(new Due(List.of(), List.of(one, two, three), three, three));
        assertThat(HOURLY.due(handled, now, Missed.ALL))
                .isEqualTo(new Due(List.of(one, two, three), List.of(), null, three));
        assertThat(HOURLY.due(three, now, Missed.ALL)).isEqualTo(new Due(List.of(), List.of(), null, three));
    }

    @Test
    void aBusyNodeHasMissedNothing() {
        Instant handled = at("2030-01-01T00:00Z");

        assertThat(Cron.parse("* * * * * *", BERLIN)
                        .due(handled, handled.plusSeconds(3), Missed.SKIP)
                        .run())
                .hasSize(3);
        assertThat(HOURLY.due(handled, at("2030-01-01T01:00:40Z"), Missed.SKIP).run())
                .hasSize(1);
    }

    @Test
    void aYearOfMissedSecondsGivesASmallAnswer() {
        Cron everySecond = Cron.parse("* * * * * *", BERLIN);
        Instant handled = at("2030-01-01T00:00Z");
        Instant now = at("2031-01-01T00:00Z");

        Due once = everySecond.due(handled, now.plusMillis(500), Missed.ONCE);
        assertThat(once.run()).containsExactly(now);
        assertThat(once.skipped()).hasSize(Limits.SCHEDULE_BATCH);
        assertThat(once.lastSkipped()).isEqualTo(now.minusSeconds(1));
        assertThat(everySecond.due(handled, now, Missed.ALL).handledThrough())
                .isEqualTo(handled.plusSeconds(Limits.SCHEDULE_BATCH));
    }
}
