package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Jms;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestsIT extends QueueTest {
    private static final String ASKS = """
            input: {patience: {type: duration, default: 1h}}
            vars: {price: null}
            steps:
              - {request: NAME.in, body: {sku: A1}, properties: {region: north}, into: price, timeout: "${patience}"}
            output: {price: "${price}"}
            """;

    /** Takes a request and replies, as a worker would. */
    static Message answer(Jms worker, String queue, String body) {
        return worker.session(session -> {
            Message request = session.createConsumer(session.createQueue(queue)).receive(Await.PATIENCE.toMillis());
            Message reply = session.createTextMessage(body);
            reply.setJMSCorrelationID(request.getJMSCorrelationID());
            session.createProducer(request.getJMSReplyTo()).send(reply);
            return request;
        });
    }

    @Test
    void theReplyOfACoreOrAmqpWorkerIsTheStepsResult() throws JMSException {
        deploy(ASKS);

        for (Jms worker : List.of(jms, jms.amqp())) {
            String id = rest.start(name).id();
            Message request = answer(worker, in, "{\"net\": 19.90}");

            assertThat(request.getBody(String.class)).isEqualTo("{\"sku\":\"A1\"}");
            assertThat(request.getStringProperty("region")).isEqualTo("north");
            assertThat(rest.awaitStatus(id, "completed").text("output.price.net"))
                    .isEqualTo("19.90");
        }
    }

    @Test
    void noReplyIsATimeoutAndALateOneIsADeadLetter() {
        deploy(ASKS + "onError: cancel");

        String id = rest.start(name, Map.of("patience", "200ms")).id();
        assertThat(rest.awaitStatus(id, "cancelled").text("error.type")).isEqualTo("timeout");
        answer(jms, in, "late for " + name);

        eventually(() -> assertThat(reasonsFor("late for " + name))
                .singleElement()
                .asString()
                .contains(id, "no longer waits"));
    }

    @Test
    void aReplyWithoutItsCorrelationIsADeadLetter() {
        jms.send("lockstep.replies", "stray for " + name);

        eventually(() -> assertThat(reasonsFor("stray for " + name))
                .singleElement()
                .asString()
                .contains("JMSCorrelationID"));
    }

    private List<Object> reasonsFor(String body) {
        return rest.all("/api/dead-letters").stream()
                .filter(letter -> body.equals(letter.get("body")))
                .map(letter -> letter.get("reason"))
                .toList();
    }
}
