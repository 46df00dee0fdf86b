package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverloadIT extends FarmTest {
    @Test
    void callsPastTheLimitAreTurnedAwayWhileHealthIsStillAnswered() throws SQLException {
        List<CompletableFuture<Answer>> calls;
        try (var blocker = db.connect();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table lockstep.dead_letter");
            calls = Stream.generate(() -> meanwhile(() -> pessimistic.get("/api/dead-letters")))
                    .limit(Farm.MOST_CALLS + 20)
                    .toList();

            eventually(() ->
                    assertThat(calls).filteredOn(CompletableFuture::isDone).hasSize(20));

            assertThat(calls).filteredOn(CompletableFuture::isDone).allSatisfy(call -> assertTurnedAway(call.join()));
            pessimistic.anonymous().get("/api/health").expect(200);
        }
        assertThat(calls).filteredOn(call -> call.join().status() == 200).hasSize(Farm.MOST_CALLS);
    }

    @Test
    void largeBodiesPastTheLimitAreTurnedAwayAndSmallOnesAreNot() throws SQLException {
        deploy("""
                input: {number: int}
                steps: [{sql: 'select 1 as passed from pg_advisory_xact_lock(:number)', params: {number: '${number}'}}]""");
        List<CompletableFuture<Answer>> calls;
        String large;
        try (var turnstile = new Turnstile(db)) {
            String body = "{\"input\": {\"number\": " + turnstile.number + "}}" + " ".repeat(10_000_000);
            large = body;
            calls = Stream.generate(() -> meanwhile(() -> start(pessimistic, body)))
                    .limit(4)
                    .toList();

            eventually(() ->
                    assertThat(calls).filteredOn(CompletableFuture::isDone).hasSize(2));

            assertThat(calls).filteredOn(CompletableFuture::isDone).allSatisfy(call -> assertTurnedAway(call.join()));
            pessimistic.start(name, Map.of("number", 0));
        }
        assertThat(calls).filteredOn(call -> call.join().status() == 201).hasSize(2);
        eventually(() -> start(pessimistic, large).expect(201));
    }

    private static void assertTurnedAway(Answer answer) {
        assertThat(answer.expect(503).header("Retry-After")).isEqualTo("1");
        assertThat(answer.text("detail")).contains("Nothing was done");
    }
}
