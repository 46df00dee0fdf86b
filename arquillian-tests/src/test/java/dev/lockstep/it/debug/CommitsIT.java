package dev.lockstep.it.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Partner;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A dry run commits nothing whatever its beans do, and a live run commits each unit once. */
class CommitsIT extends DebugTest {
    private static final Map<String, ?> LIVE = Map.of("live", true);

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("meddler", Meddler.class, Newcomer.class);
    }

    @BeforeEach
    void makeTable() {
        sql("create table NAME (id serial primary key, what text unique deferrable initially deferred)");
    }

    @Test
    void aBeansWritesAreSeenAndRolledBackAndBeansOutsideTheTransactionAreNotCalled() {
        start("""
                vars: {seen: null, a: null, b: null}
                steps:
                  - {call: meddle, with: "insert into NAME (id, what) values (1, 'joined')"}
                  - {call: meddleOutside, with: "insert into NAME (id) values (2)", into: a}
                  - {call: meddleLater, with: "insert into NAME (id) values (3)", into: b}
                  - {find: NAME, into: seen}
                output: {all: "${seen.map(row, row.what) + [a, b]}"}
                """);

        standing(move("continue"), "waiting", "steps[1]");
        move("answer", Map.of("body", "a"));
        standing(move("continue"), "waiting", "steps[2]");
        move("answer", Map.of("body", "b"));

        assertThat(finish().list("output.all")).containsExactly("joined", "a", "b");
        assertThat(written()).isEmpty();
    }

    @Test
    void aDryRunMayBeTheFirstToCallAnEjb() {
        start("steps: [call: meddleFirst]");

        assertThat(finish().text("events.0.detail.result")).isEqualTo("made");
    }

    @Test
    void neitherABeanNorAProcedureCanCommitADryRun() {
        sql("create procedure NAME_commit() language plpgsql as 'begin commit; end'");
        Map<String, String> errors = Map.of(
                "call: meddle, with: commit", "not live cannot commit\"",
                "call: meddleApart, with: insert into NAME (id) values (0)", "a transaction of its own",
                "sql: call NAME_commit()", "invalid transaction termination");
        errors.forEach((step, error) -> {
            start("steps: [{create: NAME, values: {what: before}}, {id: sly, " + step + "}]");

            assertThat(standing(move("continue"), "faulted", "sly").text("error.message"))
                    .contains(error);
            assertThat(written()).isEmpty();
        });
    }

    @Test
    void aLiveRunCommitsEachUnitOnceWhenTheAuthorStepsPastItsEnd() {
        start("""
                vars: {row: null}
                steps:
                  - {create: NAME, values: {what: alone}}
                  - isolation: serializable
                    transaction:
                      - {create: NAME, values: {what: first}, into: row}
                      - {send: NAME, body: "${row.id}"}
                      - {id: last, call: meddle, with: "insert into NAME (what) values ('second')"}
                  - {id: after, log: done}
                """, LIVE);
        move("step");
        move("step");
        Object shown = move("step").at("variables.row.id");

        assertThat(events(standing(move("step"), "paused", "last")))
                .containsExactly("create done", "create pending", "send pending");
        assertThat(written()).containsExactly("alone");
        assertThat(jms.depth(name)).isZero();

        standing(move("step"), "paused", "after");
        finish();

        assertThat(written()).containsExactly("alone", "first", "second");
        assertThat(column("select id::bigint from NAME where what = 'first'")).containsExactly(shown);
        assertThat(jms.browse(name)).containsExactly(shown.toString());
    }

    @Test
    void aLiveRunSaysWhenItCallsABeanAgainWhoseOwnTransactionThenCommitsAgain() {
        start("""
                steps:
                  - transaction:
                      - {call: meddleApart, with: insert into NAME default values}
                      - {log: a}
                      - {log: b}
                """, LIVE);
        move("step");

        assertThat(move("step").at("notice")).isNull();
        assertThat(move("step").text("notice")).contains("called 'meddleApart' again");
        assertThat(written()).hasSize(2);
    }

    @Test
    void ofTwoCallsThatRaceThroughALiveUnitOneCommits() throws SQLException {
        start("steps: [{create: NAME, values: {what: null}}, {id: after, log: done}]", LIVE);
        List<CompletableFuture<Answer>> calls = new ArrayList<>();

        try (Connection obstacle = db.connect();
                Statement statement = obstacle.createStatement()) {
            statement.execute(named("begin; lock table NAME"));
            for (int i = 0; i < 2; i++) {
                calls.add(CompletableFuture.supplyAsync(
                        () -> author.post(run + "/step"), task -> new Thread(task).start()));
            }
            eventually(() -> assertThat(db.count(named("pg_locks where relation = 'NAME'::regclass and not granted")))
                    .isEqualTo(2));
        }

        assertThat(calls.stream().map(call -> call.join().status())).containsExactlyInAnyOrder(200, 409);
        assertThat(written()).hasSize(1);
    }

    @Test
    void aLiveTransactionThatFailsAtItsCommitLeavesNothingAndCanBeMended() {
        start("""
                vars: {what: twin}
                steps:
                  - id: twins
                    transaction: [{create: NAME, values: {what: twin}}, {create: NAME, values: {what: "${what}"}}]
                """, LIVE);

        assertThat(standing(move("continue"), "faulted", "twins").text("error.type"))
                .isEqualTo("data.constraint");
        assertThat(written()).isEmpty();
        move("set", Map.of("variables", Map.of("what", "other")));
        move("retry");
        finish();

        assertThat(written()).containsExactly("twin", "other");
    }

    @Test
    void aLiveRunReallyCallsEndpointsAndBeansSignalsAndStartsChildrenThatItDoesNotAwait() {
        partner.on("/" + name, new Partner.Reply(200, Map.of("n", 1)));
        String other = rest.deploy(named("workflow: NAME_other\nsteps: [receive: go]"));
        start("""
                vars: {a: null, b: null, child: null}
                steps:
                  - {http: partner, path: /NAME, into: a}
                  - {call: meddleOutside, with: "insert into NAME (what) values ('outside')", into: b}
                  - {run: NAME_other, wait: false, into: child}
                  - {signal: go, instance: "${child}"}
                output: {all: "${[a.body.n, b]}"}
                """, LIVE);
        move("step");
        move("step");

        Answer done = finish();

        assertThat(done.list("output.all")).containsExactly(1L, "really done");
        assertThat(partner.requests("/" + name)).hasSize(1);
        assertThat(written()).containsExactly("outside");
        assertThat(rest.awaitStatus(done.text("variables.child"), "completed").text("workflow"))
                .isEqualTo(other);
    }

    @Test
    void aLiveRunsClockFollowsRealTimeButNotWhileACallHasYetToBeMade() {
        String began = start("steps: [log: a, parallel: [{http: partner, path: /NAME}, log: b, log: c]]", LIVE)
                .text("now");
        assertThat(move("step").text("now")).isNotEqualTo(began);
        move("step");
        String opened = standing(move("step"), "paused", "steps[1].parallel[1]").text("now");

        assertThat(move("step").text("now")).isEqualTo(opened);
    }

    private List<Object> written() {
        return column("select what from NAME order by id");
    }
}
