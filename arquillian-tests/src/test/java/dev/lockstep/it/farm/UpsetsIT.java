package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Partner;
import dev.lockstep.it.harness.Rest;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Nodes and their database freeze, stop and die. The order only saves boots: each story starts what it finds dead. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpsetsIT extends FarmTest {
    private final String path = "/" + name;
    private final CountDownLatch firstCallMayEnd = new CountDownLatch(1);

    @AfterEach
    void endTheFirstCall() {
        firstCallMayEnd.countDown();
    }

    @Test
    @Order(1)
    void aFrozenNodeLosesItsLocksAndLeasesAndCannotCommitWhenItThaws() throws SQLException {
        String id = startScribe();
        String leased = startLeasedWork(pessimistic);
        var turnstile = new Turnstile(db);
        var frozen = heldNote(pessimistic, "frozen", turnstile);

        try (var freeze = new Freeze(List.of(farm.pessimistic().wildfly()))) {
            Object silentFrom = db.value("select clock_timestamp()::text");
            turnstile.close();

            eventually(() -> note(optimistic, "survivor").expect(200));
            assertThat(db.value(
                            "select clock_timestamp() >= ?::timestamptz + ?::interval", silentFrom, Farm.LOCK_EXPIRY))
                    .as("the lock held until its expiry")
                    .isEqualTo(true);
            assertTakenOver(optimistic, leased);
            assertThat(statuses(optimistic)).containsExactlyInAnyOrder("up", "silent");
            optimistic.post("/api/workflows/" + name + "/deactivate").expect(200);
            firstCallMayEnd.countDown();
        }

        start(pessimistic, Map.of()).expect(409);
        // Its transaction is gone, so the thawed node does the call afresh, on the instance as it is now.
        frozen.join().expect(200);
        eventually(() -> assertThat(rows()).containsExactly("survivor", "frozen"));
        assertThat(optimistic.instance(id).at("variables.count")).isEqualTo(2L);
        assertThat(optimistic.logs(leased)).containsExactly("call 2");
        awaitHealth(200);
    }

    @Test
    @Order(2)
    void nodesSayThatTheirDatabaseHangsOrIsGoneAndCarryOnWhenItIsBack() {
        startScribe();
        String leased = startLeasedWork(optimistic);
        long backend = (Integer) db.value("select pid from pg_stat_activity where backend_type = 'checkpointer'");
        ProcessHandle postmaster =
                ProcessHandle.of(backend).flatMap(ProcessHandle::parent).orElseThrow();

        try (var freeze = new Freeze(
                Stream.concat(Stream.of(postmaster), postmaster.children()).toList())) {
            awaitHealth(503);
            farm.postgres().kill();
        }
        awaitHealth(503);
        farm.postgres().start();

        awaitHealth(200);
        note(pessimistic, "one").expect(200);
        note(optimistic, "two").expect(200);
        assertThat(rows()).containsExactly("one", "two");
        // Neither took the other for dead.
        firstCallMayEnd.countDown();
        optimistic.awaitStatus(leased, "completed");
        assertThat(farm.partner().requests(path)).hasSize(1);
    }

    @Test
    @Order(3)
    void sigtermTurnsNewCallsAwayFinishesThoseUnderWayAndHandsTheLeasesOver() throws SQLException {
        String id = startScribe();
        String leased = startLeasedWork(pessimistic);
        var watcher = meanwhile(() -> pessimistic.get("/api/instances/" + id + "?wait=5m"));
        try (var timersTurnstile = new Turnstile(db)) {
            holdTimersTurnOnPessimisticNode(timersTurnstile);
            CompletableFuture<Answer> underWay;
            try (var turnstile = new Turnstile(db)) {
                underWay = heldNote(pessimistic, "under way", turnstile);

                farm.pessimistic().launcher().destroy();

                eventually(() -> pessimistic.get("/api/health").expect(503));
                assertThat(note(pessimistic, "new").expect(503).header("Retry-After"))
                        .isEqualTo("1");
                watcher.join().expect(200);
            }
            underWay.join().expect(200);

            db.execute("select pg_sleep(1)");
            pessimistic.get("/api/health").expect(503);
        }

        assertThat(farm.pessimistic().awaitEnd()).isZero();
        // A turn that was broken off and done again would have left a gap.
        assertThat(db.column("select seq || ' ' || what from " + name + " order by seq"))
                .containsExactly("1 timer", "2 under way");
        assertThat(statuses(optimistic)).containsExactlyInAnyOrder("up", "stopped");
        assertTakenOver(optimistic, leased);
    }

    @Test
    @Order(4)
    void aSurvivorTakesOverTheTimersLeasesAndRequestsOfAKilledNode() throws SQLException {
        startScribe();
        String leased = startLeasedWork(optimistic);
        String sleeper = optimistic.deploy("workflow: " + name + "_sleeper\nsteps: [{delay: 2s}, {log: woke}]");
        String timed;
        try (var turnstile = new Turnstile(db)) {
            heldNote(optimistic.with("Prefer", "respond-async"), "queued", turnstile)
                    .join()
                    .expect(202);
            timed = optimistic.start(sleeper).id();

            farm.optimistic().kill();
        }

        assertTakenOver(pessimistic, leased);
        pessimistic.awaitStatus(timed, "completed");
        assertThat(pessimistic.logs(timed)).containsExactly("woke");
        eventually(() -> assertThat(rows()).containsExactly("queued"));
    }

    private void holdTimersTurnOnPessimisticNode(Turnstile turnstile) {
        String workflow = pessimistic.deploy("""
                workflow: %1$s_timed
                steps:
                  - delay: 100ms
                  - sql: insert into %1$s (what) values ('timer')
                  - sql: select 1 as passed from pg_advisory_xact_lock(%2$d)""".formatted(name, turnstile.number));
        try (var otherNode = new Freeze(List.of(farm.optimistic().wildfly()))) {
            pessimistic.start(workflow);
            turnstile.awaitTurn();
        }
    }

    /** The node's call hangs, and any later one is answered at once. */
    private String startLeasedWork(Rest node) {
        var calls = new AtomicInteger();
        farm.partner().on(path, request -> {
            int call = calls.incrementAndGet();
            if (call == 1) {
                firstCallMayEnd.await();
            }
            return new Partner.Reply(200, "call " + call);
        });
        String id = node.start(node.deploy("""
                workflow: %s_leased
                vars: {answer: null}
                steps: [{http: partner, path: %s, timeout: 2m, into: answer}, {log: '${answer.body}'}]""".formatted(name, path))).id();
        eventually(() -> assertThat(calls).hasValue(1));
        return id;
    }

    private void assertTakenOver(Rest survivor, String leased) {
        survivor.awaitStatus(leased, "completed");
        assertThat(survivor.logs(leased)).containsExactly("call 2");
        List<Partner.Request> calls = farm.partner().requests(path);
        assertThat(calls).hasSize(2);
        assertThat(calls.get(1).header("Idempotency-Key"))
                .isEqualTo(calls.get(0).header("Idempotency-Key"));
    }

    private void awaitHealth(int status) {
        farm.nodes()
                .forEach(node -> eventually(() -> node.rest().get("/api/health").expect(status)));
    }

    private static List<Object> statuses(Rest node) {
        return node.all("/api/nodes").stream()
                .map(listed -> listed.get("status"))
                .toList();
    }
}
