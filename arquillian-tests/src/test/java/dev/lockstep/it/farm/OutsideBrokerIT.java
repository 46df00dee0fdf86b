package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Artemis;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import dev.lockstep.it.server.Ledger;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One story, since each of its starts takes long. */
class OutsideBrokerIT {
    private static final String RELAY = """
            workflow: relay
            triggers: [queue: in]
            steps: [{send: OUT, body: relayed}]""";

    private final Postgres postgres = new Postgres("outside-broker-database", Map.of());
    private final Artemis broker = new Artemis("outside-broker");
    private final Jms jms = broker.jms();
    private final Server first = broker.serve(node("outside-broker-first"));
    private final Server replacement = broker.serve(node("outside-broker-replacement"));

    @AfterEach
    void stop() {
        first.close();
        replacement.close();
        broker.close();
        postgres.close();
    }

    @Test
    void aNodeWithAnEmptyFolderTakesOverAFrozenNodesNameAndSettlesItsBranches() throws Exception {
        first.start();
        assertThat(first.console().lines()).hasSize(1);
        assertThat(first.folder().hasBrokerJournal()).isFalse();
        refusesAQueueThatWouldDropMessages();
        first.rest().deploy(RELAY.replace("OUT", "out"));
        carriesMessages();
        getsBackWhatItHeldWhenItsConnectionsWereLost();

        broker.close();
        broker.start();
        carriesMessages();

        freezeAfterTheDecision();
        try {
            assertThatThrownBy(node("outside-broker-forgotten")::start).hasMessageContaining("transactions in doubt");
            replacement.start();
            eventually(() -> {
                assertThat(postgres.db().column("SELECT entry FROM entries")).containsExactly("decided");
                assertThat(jms.browse("entries")).containsExactly("decided");
            });
        } finally {
            first.signal("CONT");
        }

        assertThat(first.awaitEnd()).isOne();
        assertThat(first.console()).contains("Another node took the name alpha");
        carriesMessages();
        replacement.assertHealthy();
        eventually(() -> assertThat(broker.prepared()).isZero());
        assertThat(jms.browse("entries")).containsExactly("decided");

        assertThat(replacement.stop()).isZero();
        assertThatThrownBy(replacement.environment("LOCKSTEP_BROKER_URL", "")::start)
                .hasMessageContaining("last served with --broker-url " + broker.url());
    }

    private void refusesAQueueThatWouldDropMessages() {
        broker.configure("lossy", Artemis.safeSettings().setAddressFullMessagePolicy(AddressFullMessagePolicy.DROP));
        Answer refusal = first.rest()
                .with("Content-Type", "application/yaml")
                .post("/api/workflows", RELAY.replace("OUT", "lossy"));
        assertThat(refusal.expect(409).text("detail")).contains("lossy", "address-full-policy");
    }

    private void carriesMessages() {
        jms.send(Jms.INBOX, "{}", Map.of("workflow", "relay"));
        assertThat(jms.receive("out")).isEqualTo("relayed");
        jms.send("in", "{}");
        assertThat(jms.receive("out")).isEqualTo("relayed");
    }

    /** The group gives both messages to one consumer, which so has a commit behind it when it is cut off. */
    private void getsBackWhatItHeldWhenItsConnectionsWereLost() throws SQLException {
        first.rest().deploy("""
                workflow: held
                triggers: [{queue: held.in, input: {number: '${body.number}'}}]
                input: {number: int}
                steps:
                  - transaction:
                      - {sql: 'select 1 as passed from pg_advisory_xact_lock(:number)', params: {number: '${number}'}}
                      - {send: held.out, body: 'passed ${number}'}""");
        var group = Map.of("JMSXGroupID", "a");
        jms.send("held.in", Map.of("number", 0), group);
        assertThat(jms.receive("held.out")).isEqualTo("passed 0");

        int number;
        try (var turnstile = new Turnstile(postgres.db())) {
            number = turnstile.number;
            jms.send("held.in", Map.of("number", number), group);
            turnstile.awaitTurn();
            broker.dropConnections();
        }

        assertThat(jms.receive("held.out")).isEqualTo("passed " + number);
        eventually(() -> assertThat(jms.depth("held.in")).isZero());
    }

    private void freezeAfterTheDecision() {
        postgres.db().execute("CREATE TABLE entries (entry text)");
        jms.createQueue("entries");
        first.deployments().deploy(Archives.war("ledger", Ledger.class));
        var unused = CompletableFuture.runAsync(
                () -> first.rest().post("/ledger/entries/hanging-after-the-decision", "decided"),
                work -> new Thread(work).start());
        eventually(() -> assertThat(first.log()).contains(Ledger.HANGING));
        first.signal("STOP");
        assertThat(postgres.db().prepared()).isNotEmpty();
        assertThat(broker.prepared()).isPositive();
    }

    private Server node(String folder) {
        return new Server(folder)
                .options("--db-url", postgres.url(), "--node-name=alpha", "--jvm-option=-XX:TieredStopAtLevel=1")
                .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD);
    }
}
