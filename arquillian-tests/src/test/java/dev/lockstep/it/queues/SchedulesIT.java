package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchedulesIT extends QueueTest {
    private static final String NOTE = """
            input: {at: timestamp}
            steps:
              - {sql: "insert into NAME (n) values (extract(epoch from cast(:at as timestamptz)))", params: {at: "${at}"}}
            """;

    @AfterEach
    void stopTheSchedule() {
        setActive(false);
    }

    @Test
    void eachInstantStartsOneInstanceNeverEarlyAlsoAcrossARedeploy() {
        deploy(cron("* * * * * *", "") + NOTE);
        eventually(() -> assertThat(rows()).hasSizeGreaterThan(1));

        deploy(cron("* * * * * *", "") + NOTE + "description: changed");
        eventually(() -> assertThat(instances())
                .anyMatch(instance -> instance.get("version").equals(2L)));
        eventually(() -> assertThat(rows()).hasSizeGreaterThan(3));

        assertConsecutive();
        assertThat(instances()).allSatisfy(listed -> {
            Answer instance = rest.instance((String) listed.get("id"));
            assertThat(Instant.parse(instance.text("startedAt")))
                    .isAfterOrEqualTo(Instant.parse(instance.text("variables.at")));
            assertThat(instance.text("startedBy")).isEqualTo("cron");
        });
    }

    @Test
    void anInstantWaitsWhileAnotherNodeHoldsItsSchedule() throws SQLException {
        deploy(cron("* * * * * *", "overlap: allow") + NOTE);

        try (var otherNode = db.connect();
                var statement = otherNode.createStatement()) {
            otherNode.setAutoCommit(false);
            statement.execute("select from lockstep.schedule where workflow = '" + name + "' for update");
            int before = instances().size();
            statement.execute("select pg_sleep(1.5)");
            assertThat(instances()).hasSize(before);
        }

        eventually(() -> assertThat(rows()).hasSizeGreaterThan(2));
        assertConsecutive();
    }

    @Test
    void afterDowntimeOnceRunsTheLatestInstantAndRecordsTheRest() {
        Instant midnight = missThreeMidnights("missed: once");

        eventually(() -> assertThat(rows()).containsExactly((int) midnight.getEpochSecond()));
        assertThat(schedules().list("items.0.skipped"))
                .containsExactly(skip(midnight.minus(Duration.ofDays(2)), midnight.minus(Duration.ofDays(1))));
    }

    @Test
    void afterDowntimeAllRunsEveryInstantInOrder() {
        Instant midnight = missThreeMidnights("missed: all");

        int last = (int) midnight.getEpochSecond();
        eventually(() -> assertThat(rows()).containsExactly(last - 2 * 86_400, last - 86_400, last));
        assertThat(schedules().list("items.0.skipped")).isEmpty();
    }

    @Test
    void afterDowntimeSkipRunsNone() {
        Instant midnight = missThreeMidnights("missed: skip");

        eventually(() -> assertThat(schedules().list("items.0.skipped"))
                .containsExactly(skip(midnight.minus(Duration.ofDays(2)), midnight)));
        assertThat(instances()).isEmpty();
    }

    @Test
    void overlappingInstantsQueueUntilTheInstanceEnds() {
        deploy(cron("* * * * * *", "") + NOTE + "  - receive: go");
        eventually(() -> assertThat((Long) schedules().at("items.0.queued")).isGreaterThan(1));

        rest.message(onlyInstance("waiting").id(), "go", Map.of());

        awaitStatuses("completed", "waiting");
        assertConsecutive();
        setActive(false);
        assertThat(schedules().text("items.0.skipped.0.reason")).isEqualTo("deactivated");
    }

    @Test
    void overlappingInstantsAreSkippedAndRecorded() {
        deploy(cron("* * * * * *", "overlap: skip") + NOTE + "  - receive: go");

        eventually(
                () -> assertThat(schedules().text("items.0.skipped.0.reason")).isEqualTo("overlap"));

        assertThat(schedules().text("items.0.latestInstance"))
                .isEqualTo(onlyInstance("waiting").id());
    }

    @Test
    void overlappingInstantsRunSideBySideIfAllowed() {
        deploy(cron("* * * * * *", "overlap: allow") + NOTE + "  - receive: go");

        eventually(() -> assertThat(instances()).filteredOn("status", "waiting").hasSizeGreaterThan(1));
    }

    @Test
    void aDeactivatedScheduleOwesNothingAndARemovedOneIsGone() {
        deploy(cron("0 0 1 1 *", "missed: all") + NOTE);
        setActive(false);
        assertThat(schedules().at("items.0.nextAt")).isNull();
        sql("update lockstep.schedule set handled_through = now() - interval '3 years' where workflow = 'NAME'");

        setActive(true);

        assertThat(Instant.parse(schedules().text("items.0.nextAt"))).isAfter(Instant.now());
        assertThat(instances()).isEmpty();
        deploy(NOTE);
        assertThat(rest.get("/api/workflows/" + name + "/schedules").items()).isEmpty();
    }

    @Test
    void anInstantThatCannotStartIsADeadLetterAndTheScheduleGoesOn() {
        deploy(cron("* * * * * *", "") + "key: always\n" + NOTE);

        eventually(() -> assertThat(letters()).hasSizeGreaterThan(1));

        assertThat((String) letters().get(0).get("reason")).contains("could not start", "already started");
        assertThat(rows()).hasSize(1);
    }

    private static String cron(String expression, String option) {
        return "triggers:\n  - cron: '" + expression + "'\n    input: {at: '${scheduledAt}'}\n    " + option + "\n";
    }

    /** Sets the schedule back as three days of downtime would. Yields the last instant that was missed. */
    private Instant missThreeMidnights(String option) {
        Instant now = Instant.now();
        // Midnight in a zone where it is now about noon, so that the test never runs into one.
        var zone = ZoneOffset.ofHours(12 - now.atZone(ZoneOffset.UTC).getHour());
        deploy(cron("0 0 * * *", option + "\n    zone: '" + zone + "'") + NOTE);
        sql("""
                update lockstep.schedule set handled_through = handled_through - interval '72 hours', due_at = due_at - interval '72 hours'
                where workflow = 'NAME'""");
        return now.atZone(zone).toLocalDate().atStartOfDay(zone).toInstant();
    }

    private static Map<String, String> skip(Instant first, Instant last) {
        return Map.of("first", first.toString(), "last", last.toString(), "reason", "missed");
    }

    private Answer schedules() {
        return rest.get("/api/workflows/" + name + "/schedules").expect(200);
    }

    private void assertConsecutive() {
        eventually(() -> assertThat(db.value("select max(n) - min(n) + 1 = count(*) from " + name))
                .isEqualTo(true));
        assertThat(instances()).noneMatch(instance -> instance.get("status").equals("faulted"));
    }
}
