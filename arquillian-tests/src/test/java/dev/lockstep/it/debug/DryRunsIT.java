package dev.lockstep.it.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DryRunsIT extends DebugTest {
    @Test
    void theEscalationExampleStopsInsideItsTransactionWithNothingOpenAndLeavesNoTrace() throws IOException {
        sql("create schema NAME; set search_path = NAME;" + example("schema.sql"));
        sql("insert into NAME.issue (subject) values ('printer')");
        String definition = example("escalate-issue.yaml")
                .replace("workflow: escalate-issue", "")
                .replaceAll("(created|get|create): ", "$1: NAME.");

        standing(
                start(definition, Map.of("row", 1, "breakpoints", List.of("steps[2].transaction[1]"))),
                "waiting",
                "steps[1].steps[0]");
        move("skip");
        Answer inside = standing(move("continue"), "paused", "steps[2].transaction[1]");

        assertThat(inside.at("inTransaction")).isEqualTo(true);
        assertThat(inside.text("variables.issue.subject")).isEqualTo("printer");
        // A transaction that the run had left open would keep its lock on the table that it has read.
        eventually(() -> assertThat(db.count(named("pg_locks where relation = 'NAME.issue'::regclass")))
                .isZero());
        assertThat(column("select id from NAME.issue for update nowait")).containsExactly(1L);

        move("set", Map.of("variables", Map.of("issue.subject", "scanner")));
        Answer done = finish();

        assertThat(events(done)).containsExactly("create done", "completed done");
        assertThat(done.text("events.0.detail.result.subject")).isEqualTo("Still open - scanner");
        assertThat(db.count(name + ".follow_up")).isZero();
        assertThat(db.count("lockstep.instance where workflow = ?", name)).isZero();
        rest.get("/api/workflows/" + name).expect(404);
    }

    @Test
    void laterStepsSeeEarlierWritesAndAGeneratedKeyAndTimeStayAsTheyWereShown() {
        sql("""
                create table NAME (id bigint generated always as identity primary key, token uuid default gen_random_uuid(),
                    at timestamptz default clock_timestamp(), n int, twice int generated always as (2 * n) stored);
                create table NAME_line (head bigint references NAME)""");
        second.execute(named("create table NAME (n int)"));
        start("""
                vars: {head: null, again: null, far: null, time: null}
                steps:
                  - {create: NAME, values: {n: 2}, into: head}
                  - set: {time: "${now()}"}
                  - {create: NAME_line, values: {head: "${head.id}"}}
                  - {sql: insert into NAME values (5), datasource: second}
                  - {get: NAME, key: "${head.id}", into: again}
                  - {sql: select n from NAME, datasource: second, into: far}
                """);

        Object shown = move("step").at("variables.head");
        Object time = move("step").at("variables.time");
        move("step");
        move("step");
        Answer done = finish();

        assertThat(done.at("variables.again")).isNotNull().isEqualTo(shown);
        assertThat(done.at("variables.time")).isNotNull().isEqualTo(time);
        assertThat(done.at("variables.far.rows.0.n")).isEqualTo(5L);
        assertThat(done.at("notice")).isNull();
        assertThat(db.count(name) + second.count(name)).isZero();
    }

    @Test
    void aKeyThatSqlDrawsAnewIsFollowedByTheVariablesAndTheAuthorIsTold() {
        sql("create table NAME (id serial primary key); create table NAME_line (head int references NAME)");
        start("""
                vars: {head: null}
                steps:
                  - {id: draw, sql: insert into NAME default values returning id, into: head}
                  - {create: NAME_line, values: {head: "${head.rows[0].id}"}}
                """);

        assertThat(move("step").at("variables.head.rows.0.id")).isEqualTo(1L);
        Answer done = finish();

        assertThat(done.at("variables.head.rows.0.id")).isEqualTo(2L);
        assertThat(done.text("notice")).contains("'draw' yielded other values");
    }

    @Test
    void aFailingTransactionLosesItsWritesAndVariablesAndWhatCameBeforeItStays() {
        sql("create table NAME (n int primary key)");
        start("""
                vars: {n: 0, left: null}
                steps:
                  - {create: NAME, values: {n: 1}}
                  - try:
                      - id: both
                        transaction:
                          - {create: NAME, values: {n: 2}}
                          - {send: NAME, body: hello}
                          - set: {n: 99}
                          - {id: clash, create: NAME, values: {n: 1}}
                    catch: [{as: e, steps: [{id: count, find: NAME, into: left}]}]
                """, Map.of("breakpoints", List.of("both", "clash")));
        move("set", Map.of("variables", Map.of("n", 7)));

        assertThat(events(standing(move("continue"), "paused", "clash")))
                .containsExactly("create done", "create pending", "send pending");
        Answer caught = standing(move("step"), "paused", "count");

        assertThat(events(caught)).containsExactly("create done", "create lost", "send lost", "error done");
        assertThat(caught.text("variables.e.type")).isEqualTo("data.constraint");
        assertThat(finish().map("variables")).isEqualTo(Map.of("n", 7L, "left", List.of(Map.of("n", 1L))));
    }

    @Test
    void aDeferredConstraintFailsAtTheEndOfItsOwnTransaction() {
        sql("create table NAME (id int primary key, next int references NAME deferrable initially deferred)");
        start("""
                steps:
                  - {create: NAME, values: {id: 1}}
                  - transaction: [{create: NAME, values: {id: 2, next: 3}}, {create: NAME, values: {id: 3}}]
                  - {id: broken, transaction: [{create: NAME, values: {id: 4, next: 5}}]}
                  - {id: after, terminate: enough}
                """);

        assertThat(standing(move("continue"), "faulted", "broken").text("error.type"))
                .isEqualTo("data.constraint");
        standing(move("retry", Map.of("skip", true)), "paused", "after");
    }

    @Test
    void aTerminateInsideATransactionLosesItsWrites() {
        sql("create table NAME (n int)");
        start("steps: [transaction: [{create: NAME, values: {n: 1}}, terminate: enough]]");

        assertThat(events(standing(move("continue"), "terminated", null)))
                .containsExactly("create lost", "terminated done");
    }

    @Test
    void messagesSignalsAndChildrenAreShownAndReachNobody() {
        jms.createQueue(name + "_out");
        String other = rest.deploy(named("workflow: NAME_other\nsteps: [receive: go]"));
        String waiting = rest.start(other).id();
        start("""
                input: {other: string}
                steps:
                  - {send: "${'NAME' + '_out'}", body: {n: 1}}
                  - {send: NAME_new, body: x}
                  - {signal: go, instance: "${other}"}
                  - {run: NAME_other, wait: false}
                """, Map.of("input", Map.of("other", waiting)));

        Answer done = finish();

        assertThat(events(done)).containsExactly("send done", "send done", "signal done", "run done", "completed done");
        assertThat(done.text("events.0.detail.body")).isEqualTo("{\"n\":1}");
        assertThat(jms.depth(name + "_out")).isZero();
        assertThatThrownBy(() -> jms.depth(name + "_new")).hasMessageContaining("exists");
        assertThat(column("select status from lockstep.instance where workflow = 'NAME_other'"))
                .containsExactly("waiting");
    }

    @Test
    void aRowThatOthersChangeIsSeenByTheNextReadAndLeavesEarlierReadsAsTheyWere() {
        sql("create table NAME (id int primary key, state text); insert into NAME values (1, 'open')");
        start("""
                vars: {before: null, after: null}
                steps:
                  - {get: NAME, key: 1, into: before}
                  - {get: NAME, key: 1, into: after}
                output: {states: "${before.state} ${after.state}"}
                """);
        move("step");
        sql("update NAME set state = 'closed'");

        assertThat(finish().text("output.states")).isEqualTo("open closed");
    }

    @Test
    void aRunWhosePastCannotBeRepeatedGoesBackToTheStepThatDiffers() {
        sql("create table NAME (n int primary key)");
        start(
                "steps: [{log: a}, {id: write, create: NAME, values: {n: 1}}, {log: b}, {id: last, log: c}]",
                Map.of("breakpoints", List.of("last")));
        sql("insert into NAME values (1)");

        Answer back = standing(move("step"), "paused", "write");

        assertThat(back.text("notice")).contains("The data has changed");
        assertThat(events(back)).containsExactly("log done");
        standing(move("step"), "faulted", "write");
    }

    private static String example(String file) throws IOException {
        return Files.readString(Path.of("../examples/issue-escalation", file));
    }
}
