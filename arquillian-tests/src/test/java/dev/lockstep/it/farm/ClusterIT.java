package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The nodes' embedded brokers as one cluster, and the names that tell the nodes apart. */
class ClusterIT {
    private final Farm farm = Farm.running();
    private final Server one = farm.pessimistic();
    private final Server other = farm.optimistic();

    @Test
    void aDefinitionsQueuesAreOnEveryNodeAndWhatOneSendsReachesAConsumerOnTheOther() {
        one.rest().deploy("""
                workflow: cluster-relay
                triggers: [queue: cluster.in]
                steps: [{send: cluster.out, body: relayed}]""");

        assertThat(other.rest().start("cluster-relay").text("status")).isEqualTo("completed");
        assertThat(one.jms().receive("cluster.out")).isEqualTo("relayed");

        eventually(() -> other.jms().depth("cluster.in"));
        other.jms().send("cluster.in", "{}");
        assertThat(one.jms().receive("cluster.out")).isEqualTo("relayed");
    }

    @Test
    void aRequestIsAnsweredByAServiceOnTheOtherNode() throws JMSException {
        one.rest().deploy("""
                workflow: cluster-quote
                vars: {price: null}
                steps: [{request: cluster.quotes, body: teapot, into: price}]""");
        String id = one.rest().start("cluster-quote").id();

        eventually(() -> other.jms().depth("cluster.quotes"));
        answer(other, "cluster.quotes", "42");

        assertThat(one.rest().awaitStatus(id, "completed").at("variables.price"))
                .isEqualTo(42L);
    }

    @Test
    void aSendToAQueueThatWasMadeOnlyOnTheOtherNodeFailsInsteadOfVanishing() {
        String queue = one.jms().createQueue("cluster.local");

        assertThatThrownBy(() -> other.jms().send(queue, "lost?")).hasMessageContaining(queue);
    }

    @Test
    void aDeadPeerSwallowsNothingAndRejoinsWhenItIsBack() throws JMSException {
        String queue = "cluster.orphaned";
        farm.nodes().forEach(node -> node.jms().createQueue(queue));
        int logged = one.log().length();
        try (Connection doomed = other.jms().connect()) {
            Session session = doomed.createSession();
            MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
            one.jms().send(queue, "before");
            assertThat(consumer.receive(Await.PATIENCE.toMillis())).isNotNull();
            other.kill();
        }

        // What is sent before the survivor knows of the death is on its way to the peer, and waits for it.
        eventually(() -> assertThat(one.log().substring(logged)).contains("AMQ224091"));
        one.jms().sendAll(queue, List.of("a", "b"), Map.of());
        assertThat(one.jms().receive(queue)).isEqualTo("a");

        other.start();
        // The acknowledgement of the first may have died with its broker.
        eventually(() -> assertThat(other.jms().receive(queue)).isEqualTo("b"));
    }

    @Test
    void aSecondNodeWithALiveNodesNameIsRefusedBeforeItsServerStarts() throws IOException {
        var twin = new Server("farm-twin")
                .options(
                        "--db-url",
                        farm.postgres().url(),
                        "--node-name",
                        one.folder().nodeName())
                .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD);

        assertThatThrownBy(twin::start).hasMessageContaining("is running on this database");

        assertThat(twin.folder().logs().resolve("server.log")).doesNotExist();
        one.rest().get("/api/health").expect(200);
    }

    private static void answer(Server node, String queue, String reply) {
        node.jms().session(session -> {
            Message request = session.createConsumer(session.createQueue(queue)).receive(Await.PATIENCE.toMillis());
            Message answer = session.createTextMessage(reply);
            answer.setJMSCorrelationID(request.getJMSCorrelationID());
            session.createProducer(request.getJMSReplyTo()).send(answer);
            return null;
        });
    }
}
