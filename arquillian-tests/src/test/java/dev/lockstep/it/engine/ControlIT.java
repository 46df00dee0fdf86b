package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ControlIT extends EngineTest {

    @Test
    void aRetryGoesOnFromTheFaultWithVariablesSetOrTheStepSkipped() {
        String name = deploy("""
                vars: {divisor: 0}
                steps:
                  - log: before
                  - log: ${6 / divisor}
                  - sql: select 1 / 0
                  - log: after
                """);
        String id = rest.start(name).id();
        assertThat(control(id, "retry", Map.of("set", Map.of("divsor", 2)))
                        .expect(422)
                        .text("detail"))
                .contains("'divisor'");

        Answer second = control(id, "retry", Map.of("set", Map.of("divisor", 2), "reason", "a typing slip"))
                .expect(200);
        assertThat(second.text("error.type")).isEqualTo("data.failed");
        Answer done = control(id, "retry", Map.of("skip", true)).expect(200);

        assertThat(done.text("status")).isEqualTo("completed");
        assertThat(done.at("error")).isNull();
        assertThat(rest.logs(id)).containsExactly("before", "3", "after");
        assertThat(history(id))
                .anySatisfy(entry -> assertThat(entry)
                        .containsEntry("type", "retry")
                        .containsEntry("actor", "admin")
                        .containsEntry("message", "a typing slip (set divisor)"));
        control(id, "retry", Map.of()).expect(409);
    }

    @Test
    void theReasonForAMessageIsInTheHistory() {
        String id = rest.start(deploy("steps: [receive: go]")).id();

        rest.post("/api/messages", Map.of("name", "go", "instance", id, "reason", "paid by phone"))
                .expect(200, 202);

        eventually(() -> assertThat(history(id))
                .anySatisfy(entry -> assertThat(entry).containsEntry("message", "go: paid by phone")));
    }

    @Test
    void anEndlessLoopCanBeSuspendedResumedAndCancelled() {
        String id = rest.start(deploy("""
                        vars: {n: 0}
                        steps:
                          - try:
                              - while: "true"
                                steps: [{set: {n: "${n + 1}"}}]
                            finally: [{log: cleaned}]
                        """)).id();

        control(id, "suspend", Map.of()).expect(200, 202);
        Object held = rest.awaitStatus(id, "suspended").at("variables.n");
        assertThat((Long) control(id, "resume", Map.of()).at("variables.n")).isGreaterThan((Long) held);
        control(id, "cancel", Map.of("reason", "enough")).expect(200, 202);

        rest.awaitStatus(id, "cancelled");
        assertThat(rest.logs(id)).containsExactly("cleaned");
        control(id, "cancel", Map.of()).expect(200);
        control(id, "terminate", Map.of()).expect(409);
    }

    @Test
    void aChangeForAnOldRevisionIsRefused() {
        Answer started = rest.start(deploy("steps: [{receive: a}, {receive: b}]"));
        String id = started.id();
        String tag = rest.with("If-Match", started.header("ETag"))
                .message(id, "a", 1)
                .header("ETag");

        rest.with("If-Match", started.header("ETag"))
                .post("/api/instances/" + id + "/cancel")
                .expect(412);
        rest.with("If-Match", started.header("ETag"))
                .post("/api/messages", Map.of("name", "b", "instance", id))
                .expect(412);

        rest.with("If-Match", tag).post("/api/instances/" + id + "/cancel").expect(200);
    }

    @Test
    void aBusyInstanceRefusesAMessageButRecordsAnOrder() throws Exception {
        String id = rest.start(deploy("steps: [{receive: go}]")).id();
        try (Connection holder = db.connect();
                Statement lock = holder.createStatement()) {
            holder.setAutoCommit(false);
            lock.execute("select from lockstep.instance where id = '" + id + "' for update");

            assertThat(send(Map.of("name", "go", "instance", id)).expect(409).header("Retry-After"))
                    .isNotNull();
            control(id, "terminate", Map.of()).expect(202);
            holder.rollback();
        }

        rest.awaitStatus(id, "terminated");
    }

    @Test
    void aRecordedCancelSurvivesARefusedMessageThatFindsItFirst() {
        String id = rest.start(deploy("steps: [{receive: go}]")).id();

        jms.session(session -> {
            var stray = session.createTextMessage("{}");
            stray.setJMSCorrelationID(id + ":99");
            var producer = session.createProducer(session.createQueue("lockstep.replies"));
            db.execute(
                    "insert into lockstep.notice (instance_id, kind, actor) values (?::uuid, 'CANCEL', 'admin')", id);
            producer.send(stray);
            return null;
        });

        rest.awaitStatus(id, "cancelled");
        eventually(() -> assertThat(deadLettersMentioning(id)).hasSize(1));
    }

    @Test
    void anInstanceWhoseStateCannotBeReadIsFaultedAndCanStillBeStopped() {
        String name = deploy("steps: [{parallel: [{receive: go}, {task: Sign}]}]");
        String broken = rest.start(name).id();
        String held = rest.start(name).id();
        Object state = db.value("select state from lockstep.instance where id = ?::uuid", broken);
        db.execute("update lockstep.instance set state = '\\x01ffff' where workflow = ?", name);

        rest.message(broken, "go", 1).expect(202);
        assertThat(rest.instance(broken).text("error.type")).isEqualTo("engine.state");
        assertThat(control(held, "suspend", Map.of()).text("status")).isEqualTo("suspended");
        assertThat(control(held, "terminate", Map.of()).text("status")).isEqualTo("terminated");
        assertThat(rest.all("/api/tasks?instance=" + held)).isEmpty();

        db.execute("update lockstep.instance set state = ? where id = ?::uuid", state, broken);
        assertThat(control(broken, "retry", Map.of()).expect(200).list("waitingFor"))
                .hasSize(1);
    }

    @Test
    void aMigratedInstanceGoesOnInTheNewVersionAndUndoesWithTheOld() {
        String name = deploy("steps: [{log: did, undo: [{log: old undo}]}, {receive: go, id: hold}, {log: old}]");
        String id = rest.start(name).id();
        rest.deploy("workflow: " + name + "\nsteps: [{log: nothing waits here}]");
        rest.deploy("workflow: " + name + """

                vars: {added: fresh}
                steps: [{receive: go, id: hold}, {log: "${added}"}, {cancel: done}]
                """);

        assertThat(control(id, "migrate", Map.of("version", 2)).expect(409).text("reasons.0"))
                .contains("hold");
        assertThat(rest.instance(id).at("version")).isEqualTo(1L);
        control(id, "suspend", Map.of());
        assertThat(control(id, "migrate", Map.of("version", 3)).expect(200).text("status"))
                .isEqualTo("suspended");
        control(id, "resume", Map.of());
        rest.message(id, "go", 1);

        assertThat(rest.logs(id)).containsExactly("did", "fresh", "old undo");
    }
}
