package dev.lockstep.it.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SteppingIT extends DebugTest {
    @Test
    void theAuthorSeesChangesAndEvaluatesLoopVariablesAndLocals() {
        standing(start("""
                input: {rate: decimal}
                vars: {sum: 0}
                steps:
                  - id: loop
                    forEach: [1, 2]
                    vars: {local: x}
                    steps: [{id: add, set: {sum: "${sum + item * rate}"}}]
                  - {id: last, log: "${sum}"}
                """, Map.of("input", Map.of("rate", new BigDecimal("1.10")))), "paused", "loop");

        assertThat(standing(move("step"), "paused", "add").map("variables"))
                .isEqualTo(Map.of("rate", new BigDecimal("1.10"), "sum", 0L, "item", 1L, "local", "x"));
        move("set", Map.of("variables", Map.of("item", 10), "expressions", Map.of("local", "local + 'y'")));
        assertThat(evaluate("local + string(item * rate) + instance.startedBy")).isEqualTo("xy11.00author");
        move("breakpoints", Map.of("breakpoints", List.of("last")));

        assertThat(standing(move("continue"), "paused", "last").at("variables.sum"))
                .isEqualTo(new BigDecimal("13.20"));
    }

    @Test
    void aDeployedWorkflowIsSteppedOverByItsName() {
        rest.deploy(named("workflow: NAME\nsteps: [{sequence: [log: a, log: b]}, {id: next, log: c}]"));
        follow(author.post("/api/debug", Map.of("workflow", name)));

        assertThat(events(standing(move("over"), "paused", "next"))).containsExactly("log done", "log done");
    }

    @Test
    void theAuthorAnswersForEverythingThatCannotBeRolledBack() {
        start("""
                vars: {a: null, b: null, c: null, d: null, e: null, f: null}
                steps:
                  - {http: partner, path: /NAME, body: {n: 1}, into: a}
                  - {receive: paid, correlation: k, into: b}
                  - {request: NAME, body: ask, into: c}
                  - {task: Approve, form: {ok: bool}, into: d}
                  - {run: NAME_child, into: e}
                  - {call: NAME_unwritten, into: f}
                output: {all: "${[a.status, a.body, b, c, d.ok, d.by, e.n, f]}"}
                """);

        assertThat(standing(move("step"), "waiting", "steps[0]").at("waitingFor.0.body"))
                .isEqualTo(Map.of("n", 1L));
        for (Object body : List.of(Map.of("body", "a"), "b", "c")) {
            move("answer", Map.of("body", body));
            move("step");
        }
        assertThat(author.post(run + "/answer", Map.of("body", Map.of("ok", "perhaps")))
                        .expect(422)
                        .text("detail"))
                .contains("'ok'");
        for (Object body : List.of(Map.of("ok", true), Map.of("n", 5))) {
            move("answer", Map.of("body", body));
            move("step");
        }

        assertThat(move("answer", Map.of("body", "f")).list("output.all"))
                .containsExactly(200L, "a", "b", "c", true, "author", 5L, "f");
        assertThat(partner.requests("/" + name)).isEmpty();
    }

    @Test
    void theAuthorsFailuresAreRetriedTimedOutAndUndoneAsRealOnesAre() {
        start("""
                steps:
                  - id: charge
                    http: partner
                    retry: {attempts: 3, delay: 1h}
                    undo: [{id: refund, log: refunded}]
                """);
        move("step");

        assertThat(move("answer", Map.of("body", Map.of("status", 503))).text("events.1.message"))
                .startsWith("http.status.503");
        move("skip");
        move("step");
        move("fail", Map.of("type", "http.failed", "outcomeUnknown", true));
        move("skip");
        move("step");

        assertThat(standing(move("skip"), "faulted", "charge").text("error.type"))
                .isEqualTo("timeout");
        standing(move("cancel"), "paused", "refund");
    }

    @Test
    void ofSeveralWaitsTheAuthorNamesTheOneToAnswer() {
        start("steps: [pick: [{receive: a, steps: [log: a]}, {receive: b, steps: [{id: won, log: b}]}]]");
        Answer waiting = move("continue");

        assertThat(author.post(run + "/answer").expect(422).text("detail")).contains("Say which 'wait'");
        standing(move("answer", Map.of("wait", waiting.at("waitingFor.1.wait"))), "paused", "won");
    }

    @Test
    void theVariablesOfNoPersistAreShownButNotStored() {
        Answer inside = start("""
                steps:
                  - vars: {secret: null}
                    noPersist:
                      - {sql: "select reverse('2retnuh') as word", into: secret}
                      - {id: use, set: {secret: null}}
                """, Map.of("breakpoints", List.of("use")));

        assertThat(evaluate("secret.rows[0].word")).isEqualTo("hunter2");
        assertThat(author.get(run).at("revision")).isEqualTo(inside.at("revision"));
        assertThat(db.value(
                        "select position('hunter2' in progress) from lockstep.debug_run where id::text = ?",
                        inside.id()))
                .isEqualTo(0);
    }

    @Test
    void aDefinitionsProblemsAreReportedAsAtDeployment() {
        String broken = "steps: [{log: '${nobody}'}, {get: NAME_missing, key: 1}, {sql: commit}]";

        Object atDeployment = rest.post("/api/workflows", named("workflow: NAME\n" + broken))
                .expect(422)
                .at("problems");

        assertThat(tryStart(broken, Map.of()).expect(422).list("problems"))
                .hasSizeGreaterThan(2)
                .isEqualTo(atDeployment);
    }

    @Test
    void mistakesAreRefusedByNameAndChangeNothing() {
        sql("create table NAME (id int primary key); insert into NAME values (1)");
        String definition = """
                triggers: [{created: NAME, when: row.id > 1, input: {total: "${row.id}"}}]
                input: {total: int}
                steps: [log: a]""";
        Map<String, ?> input = Map.of("total", 1);
        refused(tryStart(definition, Map.of()), "'total' is required");
        refused(tryStart(definition, Map.of("row", 2)), "has no row with the key '2'");
        refused(tryStart(definition, Map.of("row", "x")), "The row cannot be read");
        refused(tryStart(definition, Map.of("row", 1)), "'when' does not hold");
        refused(tryStart(definition, Map.of("input", input, "breakpoints", List.of("steps[9]"))), "'steps[9]'");
        refused(tryStart(definition, Map.of("input", input, "timeLimit", "1d")), "'timeLimit' must be");
        refused(author.post("/api/debug"), "Give either");
        Answer before = start(definition, Map.of("input", input));

        refused(author.post(run + "/set", Map.of("variables", Map.of("totl", 2))), "'total'");
        refused(author.post(run + "/set", Map.of("expressions", Map.of("total", "1 / 0"))), "1 / 0");
        refused(author.post(run + "/evaluate", Map.of("expression", "totl")), "'total'");
        refused(author.post(run + "/skip"), "not waiting");
        refused(author.post(run + "/retry"), "faulted");

        assertThat(author.get(run).at("")).isEqualTo(before.at(""));
        finish();
        author.post(run + "/step").expect(409);
    }

    @Test
    void aRunBelongsToItsAuthorAndExpires() {
        for (String role : List.of("viewer", "client", "operator")) {
            rest.as(role).post("/api/debug", Map.of("workflow", name)).expect(403);
        }
        String id = start("steps: [log: a, log: b]").id();

        rest.get(run).expect(404);
        rest.post(run + "/step").expect(404);
        rest.delete(run).expect(404);
        author.with("If-Match", "\"0\"").post(run + "/step").expect(412);
        db.execute("update lockstep.debug_run set expires_at = now() where id::text = ?", id);
        assertThat(author.get(run).expect(404).text("detail")).contains("expires");

        start("steps: [log: a]");
        author.delete(run).expect(204);
        author.get(run).expect(404);
    }

    @Test
    void anEndlessLoopStopsAtTheLimitOfSteps() {
        start("vars: {n: 0}\nsteps: [{while: true, steps: [set: {n: '${n + 1}'}]}]");

        Answer stopped = move("continue");

        assertThat(stopped.text("notice")).contains("limit of 10000 steps");
        assertThat(stopped.at("variables.n")).isEqualTo(10_000L);
    }

    @Test
    void aSlowStatementOrALoopWithoutStepsEndsAtTheTimeLimit() {
        for (String slow : List.of("sql: select pg_sleep(60)", "while: true, steps: []")) {
            start("steps: [{id: slow, " + slow + "}]", Map.of("timeLimit", "3s"));

            assertThat(move("continue").text("notice")).contains("time limit of", "at 'slow'");
        }
    }

    @Test
    void aTransactionsOwnTimeoutIsAnErrorOfTheWorkflow() {
        start("steps: [{id: slow, transaction: [sql: select pg_sleep(60)], timeout: 100ms}]");

        assertThat(standing(move("continue"), "faulted", "slow").text("error.type"))
                .isEqualTo("transaction.timeout");
    }

    private static void refused(Answer answer, String detail) {
        assertThat(answer.expect(422).text("detail")).contains(detail);
    }
}
