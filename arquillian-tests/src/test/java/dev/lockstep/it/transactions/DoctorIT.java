package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DoctorIT extends StoryTest {
    /** @param sql done to a waiting instance, whose id is written ID and whose key is KEY */
    private record Damage(String invariant, String complaint, String sql) {}

    private static final String MESSAGE = """
            INSERT INTO lockstep.message (instance_id, accepted_at, expires_at, reply, name, workflow, key, correlation, body)
            VALUES (%s, now(), now() + '1 day', false, 'go', 'NAME', %s, %s, '');""";

    private static final List<Damage> DAMAGES = List.of(
            new Damage("whole-turns", "history", "DELETE FROM lockstep.history WHERE instance_id = ID"),
            new Damage("one-per-key", "does not lead", "DELETE FROM lockstep.business_key WHERE instance_id = ID"),
            new Damage("one-per-key", "does not exist", "DELETE FROM lockstep.instance WHERE id = ID"),
            new Damage("wakeable", "not due", change("status = 'running', due_at = null")),
            new Damage("wakeable", "cannot be read", change("state = 'rubbish'")),
            new Damage("wakeable", "Nothing will end", change("due_at = null")),
            new Damage("wakeable", "Nothing will end", "DELETE FROM lockstep.subscription WHERE instance_id = ID"),
            new Damage("ended-owns-nothing", "still due", change("status = 'completed', ended_at = now()")),
            new Damage("ended-owns-nothing", "owns a wait", change("status = 'completed', ended_at = now()")),
            new Damage("no-missed-message", "count of unread", change("unread = 1")),
            new Damage("no-missed-message", "never reached", MESSAGE.formatted("null", "KEY", "null")),
            new Damage("no-missed-message", "by content", MESSAGE.formatted("null", "null", "KEY")));

    @Test
    void theDoctorNamesEachBrokenInvariantAndItsInstance() {
        Story story = story("patient").deploy("""
                input: {name: string}
                key: ${name}
                steps:
                  - {receive: go, correlation: "${name}", timeout: 1h}
                """);
        var patients = new HashMap<Damage, Answer>();
        for (Damage damage : DAMAGES) {
            patients.put(damage, rest.start(story.name(), Map.of("name", unique("key"))));
        }
        assertHealthy();

        try {
            patients.forEach((damage, patient) -> db.execute(story.named(damage.sql()
                    .replace("KEY", "'" + patient.text("key") + "'")
                    .replace("ID", "'" + patient.id() + "'"))));

            Answer report = rest.get("/api/doctor").expect(200);

            assertThat(report.at("ok")).isEqualTo(false);
            patients.forEach((damage, patient) -> assertThat(report.list("violations"))
                    .as(damage.toString())
                    .anySatisfy(violation -> assertThat(violation.toString())
                            .contains(damage.invariant(), damage.complaint(), patient.id())));
            assertThat(server.lockstep("doctor").exit()).isEqualTo(1);
        } finally {
            db.execute("DELETE FROM lockstep.message WHERE workflow = ?", story.name());
            patients.values().forEach(patient -> remove(UUID.fromString(patient.id())));
        }
        assertHealthy();
    }

    @Test
    void theDoctorListsATransactionInDoubt() {
        String xid = unique("foreign");
        second.execute("BEGIN; PREPARE TRANSACTION '" + xid + "'");
        try {
            eventually(() -> {
                Answer report = rest.get("/api/doctor");
                assertThat(report.text("inDoubt.0.xid")).isEqualTo(xid);
                assertThat(report.text("inDoubt.0.datasource")).isEqualTo("second");
                assertThat(report.at("ok")).isEqualTo(false);
            });
        } finally {
            second.execute("ROLLBACK PREPARED '" + xid + "'");
        }
        assertHealthy();
    }

    private static String change(String columns) {
        return "UPDATE lockstep.instance SET " + columns + " WHERE id = ID";
    }

    private void remove(UUID id) {
        db.execute("DELETE FROM lockstep.instance WHERE id = ?", id);
        for (String table : List.of("history", "business_key", "subscription")) {
            db.execute("DELETE FROM lockstep." + table + " WHERE instance_id = ?", id);
        }
    }
}
