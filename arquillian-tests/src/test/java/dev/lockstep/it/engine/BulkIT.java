package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BulkIT extends EngineTest {
    private static final String WAITS = "steps: [{receive: go}]";

    @Test
    void aRetryReachesEachInstanceOnceEvenIfItFaultsAgain() throws Exception {
        String name = deploy("vars: {divisor: 0}\nsteps: [{log: '${6 / divisor}'}]");
        List<String> ids = together(60, n -> rest.start(name).id());
        var faulted = Map.of("workflow", name, "status", "faulted");

        Answer vain = finished(Map.of("filter", faulted, "action", "retry", "reason", "worth a try"));
        eventually(() -> assertThat(count(name, "faulted")).isEqualTo(60));
        Answer misspelt = finished(Map.of("filter", faulted, "action", "retry", "set", Map.of("divsor", 2)));
        Answer mended = finished(Map.of("filter", faulted, "action", "retry", "set", Map.of("divisor", 2)));

        assertThat(numbers(vain)).containsExactly(60L, 60L, 0L, 0L);
        assertThat(numbers(misspelt)).containsExactly(60L, 0L, 0L, 60L);
        assertThat(misspelt.text("refusals.59.reason")).contains("'divisor'");
        eventually(() -> assertThat(count(name, "completed")).isEqualTo(60));
        for (String id : List.of(ids.get(0), ids.get(59))) {
            assertThat(history(id).stream()
                            .filter(entry -> entry.get("type").equals("retry"))
                            .map(entry -> entry.get("actor") + ": " + entry.get("message")))
                    .containsExactly(
                            "operator: worth a try (bulk job " + vain.id() + ")",
                            "operator: (bulk job " + mended.id() + ") (set divisor)");
        }
    }

    @Test
    void aDryRunChangesNothingAndNamesWhatTheMigrationThenLeavesBehind() {
        String name = deploy("steps: [{id: a, receive: a}, {id: b, receive: b}]");
        String stuck = rest.start(name).id();
        String free = rest.start(name).id();
        rest.message(free, "a", 1);
        rest.deploy("workflow: " + name + "\nsteps: [{id: b, receive: b}]");
        String rows = "select xmin::text from lockstep.instance where workflow = ? order by id";
        List<Object> before = db.column(rows, name);
        var filter = Map.of("workflow", name);

        Answer counted = finished(Map.of("filter", filter, "action", "terminate", "dryRun", true));
        Answer dry = finished(Map.of("filter", filter, "action", "migrate", "version", 2, "dryRun", true));
        assertThat(db.column(rows, name)).isEqualTo(before);
        Answer real = finished(Map.of("filter", filter, "action", "migrate", "version", 2));

        assertThat(numbers(counted)).containsExactly(2L, 0L, 0L, 0L);
        for (Answer job : List.of(dry, real)) {
            assertThat(numbers(job)).containsExactly(2L, 1L, 0L, 1L);
            assertThat(job.text("refusals.0.instance")).isEqualTo(stuck);
            assertThat(job.text("refusals.0.reason")).contains("'a' is not in the new version");
        }
        assertThat(rest.instance(free).at("version")).isEqualTo(2L);
        assertThat(history(stuck)).noneMatch(entry -> entry.get("type").equals("migrated"));
    }

    @Test
    void aJobOutlivesItsConnectionAndChecksTheFilterAgainUnderTheLock() throws Exception {
        String name = deploy(WAITS);
        String busy = rest.start(name).id();
        rest.start(name);
        String job;
        try (Connection holder = db.connect();
                Statement held = holder.createStatement()) {
            holder.setAutoCommit(false);
            held.execute("update lockstep.instance set status = 'suspended' where id = '" + busy + "'");
            job = begin(Map.of("filter", Map.of("workflow", name, "status", "waiting"), "action", "terminate"));
            eventually(() -> assertThat(db.column(
                            "select pg_terminate_backend(pid) from pg_stat_activity where ? = any (pg_blocking_pids(pid))",
                            holder.unwrap(org.postgresql.PGConnection.class).getBackendPID()))
                    .isNotEmpty());
            holder.commit();
        }

        assertThat(numbers(completed(job))).containsExactly(2L, 1L, 1L, 0L);
        assertThat(rest.instance(busy).text("status")).isEqualTo("suspended");
    }

    @Test
    void aStoppedJobLeavesTheRestAlone() throws Exception {
        String name = deploy(WAITS);
        String busy = rest.start(name).id();
        String other = rest.start(name).id();
        try (Connection holder = db.connect();
                Statement held = holder.createStatement()) {
            holder.setAutoCommit(false);
            held.execute("select from lockstep.instance where id = '" + busy + "' for update");
            String job = begin(Map.of("filter", Map.of("workflow", name), "action", "suspend"));
            rest.awaitStatus(other, "suspended");

            Answer stopped = rest.post("/api/bulk/" + job + "/stop").expect(200);

            assertThat(stopped.text("status")).isEqualTo("stopped");
            assertThat(numbers(stopped)).containsExactly(2L, 1L, 0L, 0L);
            assertThat(rest.all("/api/bulk"))
                    .anyMatch(listed -> listed.get("id").equals(job));
        }
        assertThat(numbers(finished(Map.of("filter", Map.of("workflow", name), "action", "resume"))))
                .containsExactly(2L, 1L, 1L, 0L);
        finished(Map.of("filter", Map.of("workflow", name), "action", "cancel"));
        eventually(() -> assertThat(count(name, "cancelled")).isEqualTo(2));
    }

    @Test
    void aRequestThatCouldReachMoreThanWasMeantIsRefused() {
        String name = deploy(WAITS);
        var filter = Map.of("workflow", name);

        assertThat(refusal(Map.of("action", "cancel"))).contains("The filter is empty");
        assertThat(refusal(Map.of("action", "cancel", "filter", Map.of("workflow", name, "staus", "faulted"))))
                .contains("'status'");
        assertThat(refusal(Map.of("action", "cancel", "filter", Map.of("workflow", name, "key", ""))))
                .contains("'key'");
        assertThat(refusal(Map.of("action", "cancel", "filter", filter, "version", 1)))
                .contains("put it in the filter");
        assertThat(refusal(Map.of("action", "cancle", "filter", filter))).contains("'cancel'");
        assertThat(refusal(Map.of("action", "migrate", "filter", filter))).contains("'version'");
        rest.post("/api/bulk", Map.of("action", "migrate", "filter", filter, "version", 9))
                .expect(404);
        rest.as("viewer")
                .post("/api/bulk", Map.of("action", "cancel", "filter", filter))
                .expect(403);
    }

    private String refusal(Map<String, ?> request) {
        return rest.post("/api/bulk", request).expect(422).text("detail");
    }

    private String begin(Map<String, ?> request) {
        return rest.as("operator").post("/api/bulk", request).expect(202).id();
    }

    private Answer finished(Map<String, ?> request) {
        return completed(begin(request));
    }

    private Answer completed(String job) {
        eventually(() -> assertThat(rest.get("/api/bulk/" + job).text("status")).isEqualTo("completed"));
        return rest.get("/api/bulk/" + job);
    }

    private static List<Object> numbers(Answer job) {
        return List.of(job.at("matched"), job.at("done"), job.at("skipped"), job.at("refused"));
    }

    private long count(String workflow, String status) {
        return db.count("lockstep.instance where workflow = ? and status = ?", workflow, status);
    }
}
