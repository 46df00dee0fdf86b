package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Server;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeadLettersIT extends QueueTest {
    @Test
    void aLetterIsReadAndThenReplayedOnceWhenItsCauseIsMended() {
        jms.send(Jms.INBOX, Map.of("n", 1), Map.of("workflow", name, "key", "k"));
        String path = "/api/dead-letters/" + onlyLetter().get("id");

        Answer letter = rest.as("viewer").get(path).expect(200);
        assertThat(letter.map("properties")).isEqualTo(Map.of("workflow", name, "key", "k"));
        assertThat(letter.text("queue")).isEqualTo(Jms.INBOX);
        rest.as("viewer").post(path + "/replay").expect(403);

        deploy("input: {n: int}\n" + WRITE_AND_SEND);
        rest.as("operator").post(path + "/replay").expect(200);

        assertThat(onlyInstance("completed").text("key")).isEqualTo("k");
        rest.post(path + "/replay").expect(404);
        assertThat(letters()).isEmpty();
    }

    @Test
    void aReplayThatFailsAgainIsANewLetterWithTheSameContent() throws IOException {
        deploy(TRIGGER + WRITE_AND_SEND);
        try (var stomp = server.stomp()) {
            stomp.login("client", Server.PASSWORD);
            stomp.send(in, "{broken", Map.of("x-origin", "till 3", "reply-to", "long.gone"));
        }
        jms.send(in, "{also broken", Map.of("rate", 1.5, "count", 2, "urgent", true, "JMSXGroupID", "g"));
        eventually(() -> assertThat(letters()).hasSize(2));

        for (Map<String, Object> before : letters()) {
            rest.post("/api/dead-letters/" + before.get("id") + "/replay").expect(200);

            eventually(() -> assertThat(letters()).hasSize(2));
            assertThat(letters().get(0))
                    .usingRecursiveComparison()
                    .ignoringFields("id", "at")
                    .isEqualTo(before);
            assertThat(letters().get(0).get("id")).isNotEqualTo(before.get("id"));
        }
    }

    @Test
    void aDeletedLetterIsGone() {
        jms.send(Jms.INBOX, "{}", Map.of("workflow", name));
        String path = "/api/dead-letters/" + onlyLetter().get("id");

        rest.as("viewer").delete(path).expect(403);
        rest.delete(path).expect(204);

        rest.get(path).expect(404);
        rest.delete(path).expect(404);
        rest.get("/api/dead-letters/nonsense").expect(404);
    }

    @Test
    void whatTheBrokerGivesUpIsALetterThatGoesBackToItsQueue() throws JMSException {
        jms.send(jms.createQueue(in), "indigestible");
        try (var connection = jms.connect()) {
            var session = connection.createSession(Session.SESSION_TRANSACTED);
            var consumer = session.createConsumer(session.createQueue(in));
            for (int delivery = 1; delivery <= 100; delivery++) {
                assertThat(consumer.receive(Await.PATIENCE.toMillis())).isNotNull();
                session.rollback();
            }
        }

        rest.post("/api/dead-letters/" + onlyLetter().get("id") + "/replay").expect(200);

        assertThat(jms.receive(in)).isEqualTo("indigestible");
    }
}
