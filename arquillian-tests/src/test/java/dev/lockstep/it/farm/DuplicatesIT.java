package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Rest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DuplicatesIT extends FarmTest {
    @Test
    void aRaceForAKeyAcrossNodesStartsOneInstanceAndOneMoreAfterItsEnd() {
        deploy("""
                keyReuse: afterEnd
                steps: [{sql: "insert into NAME (what) values ('started')"}, {receive: note}]""");

        for (int generation = 1; generation <= 2; generation++) {
            assertOneStarted(together(16, n -> start(alternating(n), Map.of("key", "k"))));

            assertThat(rows()).hasSize(generation);
            assertThat(note(alternating(generation), "end").expect(200).text("status"))
                    .isEqualTo("completed");
        }
    }

    @Test
    void aMessageFindsAnInstanceThatAnotherNodeStartsLaterOrAtTheSameMoment() {
        deploy("steps: [{receive: note}]");
        note(pessimistic, "early").expect(202);
        assertThat(start(optimistic, Map.of("key", "k")).text("status")).isEqualTo("completed");

        together(
                40,
                n -> n % 2 == 0
                        ? start(alternating(n / 2), Map.of("key", n / 2)).expect(201)
                        : alternating(n / 2 + 1)
                                .post("/api/messages", Map.of("workflow", name, "key", n / 2, "name", "note"))
                                .expect(200, 202));

        eventually(() -> assertThat(db.count("lockstep.instance where workflow = ? and status = 'completed'", name))
                .isEqualTo(21));
    }

    @Test
    void anIdempotencyKeyFindsItsUsersFirstStartUntilTheInstanceIsPurged() {
        deploy("input: {n: int}\nretain: 1ms\nsteps: [{receive: go}]");
        var body = Map.of("input", Map.of("n", 1));
        Rest repeating = optimistic.with("Idempotency-Key", "a");

        String id = assertOneStarted(together(12, n -> start(alternating(n).with("Idempotency-Key", "a"), body)));

        assertThat(start(repeating, Map.of("input", Map.of("n", 2))).expect(409).text("instanceId"))
                .isEqualTo(id);
        start(repeating.as("client"), body).expect(201);
        start(optimistic.with("Idempotency-Key", "b"), body).expect(201);
        start(optimistic.with("Idempotency-Key", "x".repeat(501)), body).expect(422);

        pessimistic.message(id, "go", 1);
        eventually(() -> pessimistic.get("/api/instances/" + id).expect(404));
        start(repeating, body).expect(201);
    }

    @Test
    void anIdempotencyKeyIsRefusedWhereNothingWouldRememberIt() {
        deploy("retain: none\nsteps: [{log: hello}]");

        assertThat(start(pessimistic.with("Idempotency-Key", "a"), Map.of())
                        .expect(422)
                        .text("detail"))
                .contains("retain: none");
    }

    private static String assertOneStarted(List<Answer> answers) {
        assertThat(answers).extracting(Answer::status).containsOnlyOnce(201).containsOnly(200, 201);
        assertThat(answers).extracting(Answer::id).containsOnly(answers.get(0).id());
        return answers.get(0).id();
    }
}
