package dev.lockstep.it.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.transactions.Story;
import dev.lockstep.it.transactions.StoryTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

/** The server lives on while a commit is cut off, or is slow. */
class LostConnectionIT extends StoryTest {
    /** Where the first commit of a story stalls, named as PostgreSQL names that wait. */
    private enum Stall {
        BEFORE_IT_IS_WRITTEN("PgSleep", "PERFORM pg_sleep(60);"),
        /** It waits for a standby that does not exist, and has committed whatever happens to the connection. */
        AFTER_IT_IS_WRITTEN("SyncRep", "SET LOCAL synchronous_commit = on;");

        private final String waitEvent;
        private final String statement;

        Stall(String waitEvent, String statement) {
            this.waitEvent = waitEvent;
            this.statement = statement;
        }
    }

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Relay.beans("lost-connection");
    }

    @Test
    void branchesWhoseConnectionsDieBetweenPrepareAndCommitAreCommittedByRecovery() {
        var log = new TransactionLog(rest);
        var relay = new Relay(story("cut_off"));
        // A pooled connection's last statement may be an earlier story's refused prepare.
        String preparing =
                "query LIKE 'PREPARE TRANSACTION%' AND query_start > '" + db.value("SELECT now()::text") + "'";
        try {
            for (Point point : List.of(Point.BEFORE_THE_DECISION, Point.AFTER_THE_DECISION, Point.BETWEEN_COMMITS)) {
                relay.park(point);
                relay.parkAfterATimer(point);
            }

            assertThat(kill(db, preparing)).isEqualTo(4);
            assertThat(kill(second, preparing)).isEqualTo(6);
        } finally {
            relay.release();
        }

        Await.within(Duration.ofSeconds(15), relay::assertSettled);
        relay.assertRuns(1);
        assertHealthy();
        log.assertCleared();
    }

    @Test
    void aConnectionThatDiedWhilePreparingFaultsNeitherItsOwnStepNorTheNextToBorrowIt() {
        Story story = story("dead_in_pool").deploy("""
                input: {label: string}
                steps:
                  - timeout: 30s
                    transaction:
                      - {sql: insert into NAME values (:label), params: {label: "${label}"}}
                      - {sql: insert into NAME values (:label), params: {label: "${label}"}, datasource: second}
                      - {send: NAME, body: "${label}"}
                """);
        second.execute(story.named("CREATE SEQUENCE NAME_commits"));
        story.atCommit(
                second, "IF nextval('NAME_commits') < 4 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF;");

        for (String label : List.of("a", "b", "c")) {
            story.completed(story.start(Map.of("label", label)));
        }

        story.assertEverywhere("a", "b", "c");
    }

    @Test
    void recoveryDoesNotTakeASlowPrepareForAnOrphan() {
        var relay = new Relay(story("slow"));
        try {
            relay.park(Point.BETWEEN_PREPARES);
            relay.park(Point.BEFORE_THE_DECISION);

            // Recovery rolls an orphan back at the second scan that sees it, which is within 9 seconds.
            eventually(() -> assertThat(db.count("pg_prepared_xacts WHERE prepared < now() - interval '10 s'"))
                    .isEqualTo(2));

            assertThat(rest.get("/api/doctor").list("inDoubt")).hasSize(3);
        } finally {
            relay.release();
        }

        eventually(relay::assertSettled);
        relay.assertRuns(1);
    }

    @Test
    void aStartAndAMessageWhoseCommitsGoUnansweredTakeEffectOnceAndSaySo() {
        var log = new TransactionLog(rest);
        for (Stall stall : Stall.values()) {
            Story started = story("unanswered").deploy("steps: [{sql: insert into NAME values ('once')}]");
            String id = cutOff(started, stall, () -> rest.start(started.name())).id();
            started.completed(id);
            assertThat(started.rows()).as(stall.name()).containsExactly("once");

            Story sent = story("unanswered").deploy("""
                    steps:
                      - while: 'true'
                        steps:
                          - receive: go
                          - sql: insert into NAME values ('once')
                    """);
            String receiver = sent.start();
            cutOff(sent, stall, () -> rest.message(receiver, "go", "now")).expect(200);
            rest.awaitStatus(receiver, "waiting");
            assertThat(sent.rows()).as(stall.name()).containsExactly("once");
        }
        assertHealthy();
        log.assertCleared();
    }

    @Test
    void anUnansweredStartThatRetainsNothingIsReportedAsUnknownAndNotRunAgain() {
        Story story = story("traceless").deploy("""
                retain: none
                steps: [{sql: insert into NAME values ('once')}]
                """);

        Answer answer = cutOff(
                story,
                Stall.AFTER_IT_IS_WRITTEN,
                () -> rest.post(story.named("/api/workflows/NAME/instances"), Map.of()));

        assertThat(answer.expect(503).text("detail")).contains("may have been done");
        assertThat(story.rows()).containsExactly("once");
    }

    @Test
    void aRefusedCommitOfAStartThatRetainsNothingIsNoUnknownOutcome() {
        Story story = story("refused").deploy("""
                retain: none
                steps: [{sql: insert into NAME values ('never')}]
                """);
        story.atCommit(db, "RAISE check_violation;");

        assertThat(rest.awaitStatus(story.start(), "faulted").text("error.type"))
                .isEqualTo("data.constraint");
    }

    private Answer cutOff(Story story, Stall stall, Supplier<Answer> call) {
        db.execute(story.named("CREATE SEQUENCE NAME_commits"));
        story.atCommit(db, "IF nextval('NAME_commits') = 1 THEN " + stall.statement + " END IF;");
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        db.withAbsentStandby(() -> {
            var unused = answer.completeAsync(call);
            eventually(() -> assertThat(kill(db, "query = 'COMMIT' AND wait_event = '" + stall.waitEvent + "'"))
                    .isOne());
            answer.join();
        });
        return answer.join();
    }

    private static int kill(Db database, String condition) {
        return database.column("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE " + condition)
                .size();
    }
}
