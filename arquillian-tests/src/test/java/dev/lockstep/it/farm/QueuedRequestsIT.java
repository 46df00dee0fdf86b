package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Rest;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class QueuedRequestsIT extends FarmTest {
    @Test
    void aQueuedStartIsAnsweredAtOnceAndEitherNodeTellsItsFate() {
        deploy("""
                input: {n: int}
                steps: [{persist: true}, {sql: "insert into NAME (what) values ('ran')"}]
                output: {twice: '${n * 2}'}""");
        Rest client = queued(pessimistic.as("client")).with("Idempotency-Key", "a");

        Answer accepted = start(client, Map.of("input", Map.of("n", 21))).expect(202);

        assertThat(accepted.header("Preference-Applied")).isEqualTo("respond-async");
        Answer done = fate(accepted, "done");
        assertThat(done.at("code")).isEqualTo(201L);
        assertThat(done.at("answer.output.twice")).isEqualTo(42L);
        assertThat(done.text("answer.startedBy")).isEqualTo("client");
        assertThat(fate(start(client, Map.of("input", Map.of("n", 21))), "done").at("code"))
                .isEqualTo(200L);
        assertThat(rows()).containsExactly("ran");
        optimistic.get("/api/requests/nonsense").expect(404);
    }

    @Test
    void aRequestThatCanNeverBeDoneFailsAtOnceAndIsADeadLetterThatCanBeReplayed() {
        Answer failed = fate(start(queued(optimistic), Map.of("input", Map.of("n", 7))), "failed");

        assertThat(failed.at("problem.status")).isEqualTo(404L);
        deploy("input: {n: int}\nsteps: [{log: hello}]");
        pessimistic
                .post("/api/dead-letters/" + deadLetterOf(failed).get("id") + "/replay")
                .expect(200);
        eventually(() -> assertThat(instances()).isOne());
    }

    @Test
    void aReplayedStartStillCountsUnderItsIdempotencyKey() {
        Map<String, ?> body = Map.of("input", Map.of("n", 7));
        Answer failed = fate(start(queued(optimistic).with("Idempotency-Key", "k"), body), "failed");
        deploy("input: {n: int}\nsteps: [{log: hello}]");
        pessimistic
                .post("/api/dead-letters/" + deadLetterOf(failed).get("id") + "/replay")
                .expect(200);
        eventually(() -> assertThat(instances()).isOne());

        start(pessimistic.with("Idempotency-Key", "k"), body).expect(200);
    }

    @Test
    void messagesToABusyInstanceAreTriedAgainAndKeepTheirOrder() throws SQLException {
        startScribe();
        var sent = new ArrayList<Object>(List.of("holder"));
        Answer last = null;
        CompletableFuture<Answer> holder;
        try (var turnstile = new Turnstile(db)) {
            holder = heldNote(pessimistic, "holder", turnstile);
            Answer first = note(queued(optimistic), "first").expect(202);
            sent.add("first");
            for (int n = 0; n < 20; n++) {
                last = note(queued(alternating(n)), "note " + n).expect(202);
                sent.add("note " + n);
            }

            eventually(() -> assertThat(fate(first, "queued").text("reason")).contains("in another turn"));
        }

        holder.join().expect(200);
        assertThat(fate(last, "done").at("answer.variables.count")).isEqualTo(22L);
        assertThat(rows()).isEqualTo(sent);
    }

    @Test
    void aRequestThatNeverGetsItsInstanceIsAbandonedAndLetsTheNextOneGo() throws SQLException {
        String id = startScribe();
        Answer next;
        try (var holder = db.connect();
                var statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("select from lockstep.instance where id = '" + id + "' for update");
            Answer hopeless = note(queued(pessimistic), "hopeless");
            next = note(queued(optimistic), "next");
            db.execute(
                    "update lockstep.request set accepted_at = accepted_at - interval '10 min' where id = ?::uuid",
                    hopeless.id());

            Answer failed = fate(hopeless, "failed");

            assertThat(deadLetterOf(failed).toString()).contains("abandoned after 10m", "hopeless");
        }
        fate(next, "done");
        assertThat(rows()).containsExactly("next");
    }

    @Test
    void manyRequestsThatBothNodesServeAreEachDoneOnce() {
        deploy("""
                input: {what: string}
                steps: [{sql: 'insert into NAME (what) values (:what)', params: {what: '${what}'}}]""");

        together(60, n -> start(queued(alternating(n)), Map.of("input", Map.of("what", "n" + n))))
                .forEach(accepted -> fate(accepted, "done"));

        assertThat(rows()).hasSize(60).doesNotHaveDuplicates();
    }

    private static Rest queued(Rest node) {
        return node.with("Prefer", "wait=10, respond-async");
    }

    private Answer fate(Answer accepted, String status) {
        String location = accepted.expect(202).header("Location");
        Rest client = optimistic.as("client");
        eventually(() -> {
            Answer fate = client.get(location).expect(200);
            assertThat(fate.text("status")).as(fate.body()).isEqualTo(status);
        });
        return client.get(location);
    }

    private Map<String, Object> deadLetterOf(Answer failed) {
        var letters = pessimistic.all("/api/dead-letters").stream()
                .filter(letter -> letter.get("reason").toString().contains(failed.id()))
                .toList();
        assertThat(letters).hasSize(1);
        return letters.get(0);
    }
}
