package dev.lockstep.it.farm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Rest;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LockingIT extends FarmTest {
    @Test
    void callersOnBothNodesChangeOneInstanceOneAtATime() {
        String id = startScribe();

        together(6, caller -> {
            for (int n = 0; n < 10; n++) {
                while (note(alternating(caller), caller + "." + n)
                                .expect(200, 409)
                                .status()
                        == 409) {
                    // A caller may lose for the whole lock wait.
                }
            }
            return caller;
        });

        assertThat(rows()).hasSize(60).doesNotHaveDuplicates();
        assertThat(optimistic.instance(id).at("variables.count")).isEqualTo(60L);
    }

    @Test
    void whoCannotHaveTheInstanceWithinTheLockWaitIsToldToComeBackInEitherMode() throws SQLException {
        startScribe();
        CompletableFuture<Answer> holder;
        try (var turnstile = new Turnstile(db)) {
            holder = heldNote(pessimistic, "holder", turnstile);

            assertThat(together(2, n -> note(alternating(n), "late")))
                    .allSatisfy(late ->
                            assertThat(late.expect(409).header("Retry-After")).isEqualTo("1"));
        }

        holder.join().expect(200);
        assertThat(rows()).containsExactly("holder");
    }

    @ParameterizedTest
    @EnumSource
    void anOptimisticTurnHoldsNobodyUpAndRunsAgainWhenItHasLost(Mode winner) throws SQLException {
        String id = startScribe();
        CompletableFuture<Answer> loser;
        try (var turnstile = new Turnstile(db)) {
            loser = heldNote(optimistic, "loser", turnstile);

            note(node(winner), "winner").expect(200);
        }

        assertThat(loser.join().expect(200).at("variables.count")).isEqualTo(2L);
        assertThat(rows()).containsExactly("winner", "loser");
        assertThat(pessimistic.instance(id).at("variables.count")).isEqualTo(2L);
    }

    @Test
    void anOptimisticTurnThatLosesToATerminationLeavesNothing() throws SQLException {
        String id = startScribe();
        CompletableFuture<Answer> loser;
        try (var turnstile = new Turnstile(db)) {
            loser = heldNote(optimistic, "loser", turnstile);

            pessimistic.post("/api/instances/" + id + "/terminate").expect(200);
        }

        assertThat(loser.join().expect(409).text("detail")).contains("terminated");
        assertThat(rows()).isEmpty();
    }

    @Test
    void ifMatchLetsOneOfManyThroughAndGuardsTasksToo() {
        deploy("steps: [{parallel: [{task: Approve}, {while: 'true', steps: [{receive: note}]}]}]");
        Answer started = start(optimistic, Map.of("key", "k")).expect(201);
        String tag = started.header("ETag");

        assertThat(together(
                        8,
                        n -> note(alternating(n).with("If-Match", tag), "any").status()))
                .containsOnlyOnce(200)
                .containsOnly(200, 412);

        String task = "/api/tasks/"
                + optimistic.get("/api/tasks?instance=" + started.id()).text("items.0.id");
        Rest stale = optimistic.with("If-Match", tag);
        stale.post(task + "/claim").expect(412);
        stale.post(task + "/reassign", Map.of("assignee", "client")).expect(412);
        stale.post("/api/messages", Map.of("workflow", name, "key", "nobody", "name", "note"))
                .expect(412);
        stale.post("/api/messages", Map.of("correlation", "any", "name", "note"))
                .expect(422);
    }

    @Test
    void racingAnswersToATaskCountOnceThoughEachOpensATaskAndReplacesALargeValue() {
        deploy("""
                input: {large: string}
                steps:
                  - task: First
                  - set: {large: '${large + "!"}'}
                  - sql: insert into NAME (what) values ('answered')
                  - task: Second""");
        String id = start(optimistic, Map.of("input", Map.of("large", "x".repeat(200_000))))
                .expect(201)
                .id();
        String task = optimistic.get("/api/tasks?instance=" + id).text("items.0.id");

        assertThat(together(
                        10,
                        n -> alternating(n)
                                .post("/api/tasks/" + task + "/complete", Map.of())
                                .status()))
                .containsOnlyOnce(200)
                .containsOnly(200, 404);

        assertThat(rows()).containsExactly("answered");
        assertThat(optimistic.get("/api/tasks?instance=" + id).items()).hasSize(1);
        assertThat(optimistic.instance(id).text("variables.large")).hasSize(200_001);
        assertThat(farm.optimistic().log()).doesNotContain("task_instance_id_wait_id_key");
    }

    @Test
    void aMessageIdCountsOnceHoweverManyNodesGetIt() {
        String id = startScribe();
        var message = Map.of("instance", id, "name", "note", "id", "1", "body", Map.of("what", "once", "turnstile", 0));

        together(10, n -> alternating(n).post("/api/messages", message).expect(200));

        assertThat(rows()).containsExactly("once");
    }
}
