package dev.lockstep.it.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Server;
import dev.lockstep.it.harness.ServerTest;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BrokerIT extends ServerTest {
    private final List<Jms> coreAndAmqp = List.of(jms, jms.amqp());

    @Test
    void coreAndAmqpNeedALogin() {
        for (Jms client : coreAndAmqp) {
            assertThatThrownBy(() -> client.as(null, null).connect()).isInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> client.as("admin", "wrong").connect()).isInstanceOf(JMSSecurityException.class);
        }
    }

    @Test
    void stompNeedsALogin() throws IOException {
        try (var anonymous = server.stomp();
                var mistaken = server.stomp()) {
            assertThat(anonymous.frame("CONNECT", Map.of(), "")).startsWith("ERROR");
            assertThat(mistaken.login("admin", "wrong")).startsWith("ERROR");
        }
    }

    @Test
    void theBrokersClusterUserDoesNotHaveItsStockPassword() {
        assertThatThrownBy(() ->
                        jms.as("ACTIVEMQ.CLUSTER.ADMIN.USER", "CHANGE ME!!").connect())
                .isInstanceOf(JMSException.class);
    }

    @Test
    void allThreeProtocolsReachAQueueByItsPlainName() throws IOException {
        String queue = jms.createQueue(unique("greetings"));

        jms.as("client").send(queue, "by Core, é");
        jms.as("client").amqp().send(queue, "by AMQP, é");
        try (var stomp = server.stomp()) {
            assertThat(stomp.login("admin", Server.PASSWORD)).startsWith("CONNECTED");
            assertThat(stomp.send(queue, "by STOMP, é", Map.of())).startsWith("RECEIPT");

            assertThat(jms.browse(queue)).containsExactly("by Core, é", "by AMQP, é", "by STOMP, é");
            assertThat(stomp.receive(queue)).startsWith("MESSAGE").endsWith("by Core, é");
        }
    }

    @Test
    void aClientMayOnlySendAndAViewerNotEvenThat() {
        String queue = jms.createQueue(unique("orders"));

        for (Jms client : coreAndAmqp) {
            assertThatThrownBy(() -> client.as("client").receive(queue)).hasCauseInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> client.as("viewer").send(queue, "no")).hasCauseInstanceOf(JMSException.class);
        }
        assertThatThrownBy(() -> jms.as("client").send("DLQ", "no")).hasCauseInstanceOf(JMSException.class);
        assertThat(jms.depth(queue)).isZero();
    }

    @Test
    void aSendToAMisspeltQueueFails() throws IOException {
        for (Jms client : coreAndAmqp) {
            assertThatThrownBy(() -> client.send("lockstep.inbx", "lost?"))
                    .hasMessageContaining("lockstep.inbx")
                    .hasCauseInstanceOf(JMSException.class);
        }
        try (var stomp = server.stomp()) {
            stomp.login("admin", Server.PASSWORD);
            assertThat(stomp.send("lockstep.inbx", "lost?", Map.of())).startsWith("ERROR");
        }
    }

    @Test
    void aClientGetsRepliesOnItsTemporaryQueue() {
        for (Jms client : coreAndAmqp) {
            String reply = client.as("client").session(session -> {
                var replies = session.createTemporaryQueue();
                var consumer = session.createConsumer(replies);
                jms.send(replies.getQueueName(), "done");
                return consumer.receive(30_000).getBody(String.class);
            });

            assertThat(reply).isEqualTo("done");
        }
    }

    @Test
    void aMessageLeavesItsQueueAfterAHundredDeliveries() throws JMSException {
        String queue = jms.createQueue(unique("poison"));
        jms.send(queue, "indigestible");

        try (var connection = jms.connect()) {
            var session = connection.createSession(Session.SESSION_TRANSACTED);
            var consumer = session.createConsumer(session.createQueue(queue));
            for (int delivery = 1; delivery <= 100; delivery++) {
                assertThat(consumer.receive(30_000).getIntProperty("JMSXDeliveryCount"))
                        .isEqualTo(delivery);
                session.rollback();
            }
        }

        eventually(() -> assertThat(jms.depth(queue)).isZero());
        eventually(() -> assertThat(server.log()).containsPattern("Dead Letter Address DLQ from " + queue));
    }
}
