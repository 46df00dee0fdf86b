package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

/** Conflicts between transactions are the engine's to retry. */
class ConflictIT extends StoryTest {
    /** Two of these in opposite directions each hold the lock that the other wants, once the gate opens. */
    private static final String CROSSING = """
            input: {gate: string, forward: bool}
            steps:
              - delay: 1ms
              - transaction:
                  - if: forward
                    then: [&one {sql: "update NAME set label = label || '+' where label like 'one%%'"}]
                    else: [&two {sql: "update NAME set label = label || '+' where label like 'two%%'"%s}]
                  - {call: passGate, with: {path: "${gate}"}}
                  - {if: forward, then: [*two], else: [*one]}
            """;

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("conflict-probes", Probes.class, Gate.class);
    }

    @Test
    void bothSidesOfADeadlockFinishOnce() {
        Story story = story("deadlock").deploy(CROSSING.formatted(""));
        db.execute(story.named("INSERT INTO NAME VALUES ('one'), ('two')"));

        cross(story);

        assertThat(story.rows()).containsExactlyInAnyOrder("one++", "two++");
    }

    @Test
    void theLockTimeoutBreaksADeadlockThatNeitherDatabaseCanSee() {
        Story story = story("far_deadlock").deploy(CROSSING.formatted(", datasource: second"));
        db.execute(story.named("INSERT INTO NAME VALUES ('one')"));
        second.execute(story.named("INSERT INTO NAME VALUES ('two')"));

        cross(story);

        assertThat(story.rows()).containsExactly("one++");
        assertThat(story.secondRows()).containsExactly("two++");
    }

    @Test
    void ofTwoSerializableTransactionsThatEachSawAnEmptyTableOnlyOneFillsIt() {
        Story story = story("skew").deploy("""
                input: {gate: string, forward: bool}
                vars: {seen: null}
                steps:
                  - delay: 1ms
                  - isolation: serializable
                    transaction:
                      - {sql: select label from NAME, datasource: second, into: seen}
                      - {call: passGate, with: {path: "${gate}"}}
                      - {if: size(seen.rows) == 0, then: [{sql: insert into NAME values ('first'), datasource: second}]}
                """);

        cross(story);

        assertThat(story.secondRows()).containsExactly("first");
    }

    @Test
    void conflictsUseUpNoRetryAndShowInWaitingFor() {
        for (Db conflicting : List.of(db, second)) {
            Story story = story("conflict").deploy("""
                    steps:
                      - retry: {attempts: 2, delay: 1ms}
                        transaction:
                          - sql: insert into NAME values ('once')
                          - {sql: insert into NAME values ('once'), datasource: second}
                          - {send: NAME, body: once}
                    """);
            conflicting.execute(story.named("CREATE TABLE NAME_errors AS SELECT '40P01' AS state"));
            conflicting.execute(story.named("CREATE SEQUENCE NAME_ordinary"));
            // When the conflicts are over, an ordinary error needs the one retry that the workflow has.
            story.atCommit(conflicting, """
                    IF EXISTS (SELECT FROM NAME_errors) THEN RAISE USING errcode = (SELECT state FROM NAME_errors);
                    ELSIF nextval('NAME_ordinary') = 1 THEN RAISE 'ordinary';
                    END IF;""");

            String id = story.start();
            awaitWaitingFor(id, "deadlock");
            conflicting.execute(story.named("UPDATE NAME_errors SET state = '40001'"));
            awaitWaitingFor(id, "serialization failure");
            conflicting.execute(story.named("DELETE FROM NAME_errors"));

            story.completed(id);
            story.assertEverywhere("once");
        }
    }

    private void awaitWaitingFor(String id, String reason) {
        eventually(() -> assertThat(rest.instance(id).text("waitingFor")).contains(reason));
    }

    private void cross(Story story) {
        Gate gate = Gate.closed();
        String forward = story.launch(Map.of("gate", gate.path(), "forward", true));
        String backward = story.launch(Map.of("gate", gate.path(), "forward", false));
        Story.awaitArrivals(gate, 2);
        gate.open();

        Await.within(
                Duration.ofMinutes(1),
                () -> assertThat(List.of(forward, backward))
                        .extracting(id -> rest.instance(id).text("status"))
                        .containsOnly("completed"));
        assertThat(gate.arrivals()).as("runs, of which one was lost").isGreaterThan(2);
    }
}
