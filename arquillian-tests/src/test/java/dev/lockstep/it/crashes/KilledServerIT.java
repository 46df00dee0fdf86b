package dev.lockstep.it.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.transactions.Gate;
import dev.lockstep.it.transactions.Story;
import dev.lockstep.it.transactions.StoryTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** A restart is slow, so every story is brought to its worst moment, and one kill -9 hits them all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KilledServerIT extends StoryTest {
    private final Gate interrupted = Gate.closed();
    private final Gate topOfBlock = Gate.closed().open();
    private Instant ready;
    private TransactionLog log;
    private Relay relay;
    private Begun sleeping;
    private Begun waiting;
    private Begun inFinally;
    private Begun inUndo;
    private Begun unsaved;
    private Killer firstKill;
    private Killer secondKill;
    private Killer lastKill;

    private record Begun(Story story, String id) {}

    /** A step that is still running when the server dies, as one that stops the server would be. */
    private record Killer(Story story, Gate gate) {}

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Relay.beans("killed-server");
    }

    @BeforeAll
    void killOnce() {
        ensureRunning();
        log = new TransactionLog(rest);
        relay = new Relay(story("relay"));
        try {
            waiting = waitFor("receive: go");
            inFinally = cancelAndHold(interrupted, Gate.closed().open());
            inUndo = cancelAndHold(Gate.closed().open(), interrupted);
            unsaved = holdInNoPersist();
            Story.awaitArrivals(interrupted, 3);
            secondKill = hang("stumbleThenPassGate", 2);
            lastKill = hang("stumbleThenPassGate", 2);
            db.execute("UPDATE lockstep.attempt SET count = 3 WHERE instance_id = ?::uuid", idOf(lastKill));
            List.of(Point.values()).forEach(relay::parkAfterATimer);
            List.of(Point.values()).forEach(relay::park);
            firstKill = hang("passGate", 1);
            sleeping = waitFor("delay: 5s");

            server.kill();
        } finally {
            relay.release();
            interrupted.open();
        }
        server.start();
        ready = Instant.now();
    }

    @Test
    @Order(1)
    void transactionsKilledAtEveryPointOfTheirCommitTakeEffectOnceWithinFifteenSeconds() {
        Await.within(Duration.between(Instant.now(), ready.plusSeconds(15)), relay::assertSettled);

        relay.assertRuns(2);
        assertHealthy();
    }

    @Test
    void recoveryLeavesNoRecordToWarnOfForEver() {
        log.assertCleared();
    }

    @Test
    void aSleepingInstanceWakesOnce() {
        assertEnds(sleeping, "completed", "before", "after");
    }

    @Test
    void aWaitingInstanceTakesItsMessageOnce() {
        rest.message(waiting.id(), "go", "now");

        assertEnds(waiting, "completed", "before", "after");
    }

    @Test
    void cleanUpThatWasUnderWayIsFinishedOnceAndInOrder() {
        for (Begun cancelled : List.of(inFinally, inUndo)) {
            assertEnds(cancelled, "cancelled", "finally begins", "finally ends", "undo second", "undo first");
        }
    }

    @Test
    void aNoPersistBlockStartsAgainFromItsTop() {
        assertEnds(unsaved, "completed", "before", "counted 1");
        assertThat(topOfBlock.arrivals()).isEqualTo(2);
    }

    @Test
    @Order(2)
    void theAttemptsOfAStepThatMayHaveStoppedTheServerAreCountedAcrossRestarts() {
        try {
            Story.awaitArrivals(firstKill.gate(), 2);
            Story.awaitArrivals(secondKill.gate(), 3);

            assertThat(attempts(firstKill)).containsExactly(1);
            assertThat(attempts(secondKill)).containsExactly(2);
        } finally {
            firstKill.gate().open();
            secondKill.gate().open();
        }
    }

    @Test
    void aStepThatHasStoppedTheServerThreeTimesEndsAsAFault() {
        lastKill.gate().open();

        Answer faulted = rest.awaitStatus(idOf(lastKill), "faulted");

        assertThat(faulted.text("error.message")).contains("never came back");
        assertThat(lastKill.gate().arrivals()).isEqualTo(2);
    }

    private Begun waitFor(String step) {
        Story story = story("waiter").deploy("""
                steps:
                  - sql: insert into NAME values ('before')
                  - %s
                  - sql: insert into NAME values ('after')
                """.formatted(step));
        return new Begun(story, rest.awaitStatus(story.start(), "waiting").id());
    }

    private Begun cancelAndHold(Gate inFinally, Gate inUndo) {
        Story story = story("clean_up").deploy("""
                input: {inFinally: string, inUndo: string}
                steps:
                  - log: first
                    undo:
                      - delay: 10ms
                      - sql: insert into NAME values ('undo first')
                      - {call: passGate, with: {path: "${inUndo}"}}
                  - log: second
                    undo:
                      - sql: insert into NAME values ('undo second')
                  - try:
                      - receive: never
                    finally:
                      - sql: insert into NAME values ('finally begins')
                      - delay: 2s
                      - sql: insert into NAME values ('finally ends')
                      - {call: passGate, with: {path: "${inFinally}"}}
                """);
        String id = story.start(Map.of("inFinally", inFinally.path(), "inUndo", inUndo.path()));
        rest.post("/api/instances/" + id + "/cancel").expect(200, 202);
        return new Begun(story, id);
    }

    private Begun holdInNoPersist() {
        Story story = story("unsaved").deploy("""
                input: {top: string, middle: string}
                vars: {count: 0}
                steps:
                  - sql: insert into NAME values ('before')
                  - delay: 1s
                  - noPersist:
                      - {call: passGate, with: {path: "${top}"}}
                      - set: {count: "${count + 1}"}
                      - {call: passGate, with: {path: "${middle}"}}
                  - {sql: insert into NAME values (:label), params: {label: "counted ${count}"}}
                """);
        return new Begun(story, story.start(Map.of("top", topOfBlock.path(), "middle", interrupted.path())));
    }

    private Killer hang(String bean, int arrivals) {
        Story story = story("killer").deploy("""
                input: {gate: string}
                steps:
                  - {call: %s, with: {path: "${gate}"}}
                """.formatted(bean));
        Gate gate = Gate.closed();
        jms.send(Jms.INBOX, Map.of("gate", gate.path()), Map.of("workflow", story.name()));
        Story.awaitArrivals(gate, arrivals);
        return new Killer(story, gate);
    }

    private String idOf(Killer killer) {
        return (String) db.value(
                "SELECT id::text FROM lockstep.instance WHERE workflow = ?",
                killer.story().name());
    }

    private List<Object> attempts(Killer killer) {
        return db.column(
                "SELECT count FROM lockstep.attempt JOIN lockstep.instance ON id = instance_id WHERE workflow = ?",
                killer.story().name());
    }

    private void assertEnds(Begun begun, String status, Object... rows) {
        rest.awaitStatus(begun.id(), status);
        assertThat(begun.story().rows()).containsExactly(rows);
    }
}
