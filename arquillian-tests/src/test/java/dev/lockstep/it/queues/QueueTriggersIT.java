package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Partner.Reply;
import dev.lockstep.it.harness.Server;
import dev.lockstep.it.harness.Unchecked;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.junit.jupiter.api.Test;

class QueueTriggersIT extends QueueTest {
    @Test
    void eachMessageBecomesARowAndAMessage() {
        deploy(TRIGGER + WRITE_AND_SEND);

        jms.as("client").sendAll(in, numbers(1, 3), Map.of());

        awaitStatuses("completed", "completed", "completed");
        assertThat(rows()).containsExactlyInAnyOrder(1, 2, 3);
        eventually(() -> assertThat(jms.browse(out)).containsExactlyInAnyOrder("1", "2", "3"));
        eventually(() -> assertThat(jms.depth(in)).isZero());
        assertThat(
                        db.count(
                                "pg_stat_activity where state like 'idle in transaction%' and xact_start < now() - interval '400ms'"))
                .isZero();
    }

    @Test
    void aFailedStepIsTheInstancesAndItsMessageIsTakenOnce() {
        deploy(TRIGGER + WRITE_AND_SEND);

        jms.send(in, Map.of("n", -1));

        assertThat(onlyInstance("faulted").text("error.type")).isEqualTo("data.constraint");
        assertThat(jms.depth(in)).isZero();
        assertThat(jms.depth(out)).isZero();
        assertThat(letters()).isEmpty();
    }

    @Test
    void anErrorAtTheCommitIsTheInstancesToo() {
        sql(
                "alter table NAME drop constraint NAME_pkey, add unique (n) deferrable initially deferred; insert into NAME values (1)");
        deploy(TRIGGER + WRITE_AND_SEND);

        jms.send(in, Map.of("n", 1));

        assertThat(onlyInstance("faulted").text("error.type")).isEqualTo("data.constraint");
        assertThat(jms.depth(in) + jms.depth(out)).isZero();
    }

    @Test
    void messagesStayOnTheQueueWhileNoLiveVersionTakesThem() {
        deploy(TRIGGER + WRITE_AND_SEND);
        setActive(false);
        jms.send(in, Map.of("n", 1));
        eventually(() -> assertThat(jms.browse(in)).hasSize(1));
        assertThat(instances()).isEmpty();

        setActive(true);
        awaitStatuses("completed");

        deploy("input: {n: int}\n" + WRITE_AND_SEND);
        jms.send(in, Map.of("n", 2));
        assertThat(jms.receive(in)).isEqualTo("{\"n\":2}");
        assertThat(rows()).containsExactly(1);
    }

    @Test
    void theNewestVersionTakesTheNextMessage() {
        deploy(TRIGGER + "steps: [log: old]");
        deploy(TRIGGER + "steps: [log: new]");

        jms.send(in, Map.of("n", 1));

        assertThat(rest.logs(onlyInstance("completed").id())).containsExactly("new");
    }

    @Test
    void twoWorkflowsCannotTakeOneQueue() {
        deploy(TRIGGER + "steps: [log: first]");
        String rival = ("workflow: NAME-rival\n" + TRIGGER + "steps: [log: second]").replace("NAME", name);

        assertThat(rest.post("/api/workflows", rival).expect(409).text("detail"))
                .contains(name, in);
        rest.get("/api/workflows/" + name + "-rival").expect(404);

        setActive(false);
        rest.deploy(rival);
        rest.post("/api/workflows/" + name + "/activate").expect(409);
        assertThat(rest.get("/api/workflows/" + name).at("active")).isEqualTo(false);
    }

    @Test
    void whenDropsAMessageAndABodyIsParsedOnlyIfUsed() {
        deploy("""
                triggers:
                  - queue: NAME.in
                    when: properties.region == 'north'
                    input: {said: "${text}"}
                input: {said: string}
                steps: [log: "${said}"]""");

        assertThat(ask(jms, in, "{not for us", Map.of("region", "south")).outcome())
                .isEqualTo("ignored");
        jms.send(in, "not JSON, é", Map.of("region", "north"));

        assertThat(rest.logs(onlyInstance("completed").id())).containsExactly("not JSON, é");
        assertThat(letters()).isEmpty();
    }

    @Test
    void aMessageThatCannotStartIsADeadLetterAtOnceEvenIfTransacted() {
        deploy(TRANSACTED + WRITE_AND_SEND);

        jms.sendAll(in, List.of("{broken", "{}", "{\"n\": \"one\"}", "{\"n\": 1}"), Map.of());

        awaitStatuses("completed");
        Await.within(
                Duration.ofSeconds(10),
                () -> assertThat(letters())
                        .extracting(letter -> letter.get("body"))
                        .containsExactlyInAnyOrder("{broken", "{}", "{\"n\": \"one\"}"));
    }

    @Test
    void coreAndAmqpProducersAreReadAndAnswered() {
        deploy("""
                triggers:
                  - queue: NAME.in
                    input: {said: "${body.word} ${properties.region}"}
                input: {said: string}
                steps: [log: x]
                output: {said: "${said}"}""");

        for (Jms client : List.of(jms.as("client"), jms.as("client").amqp())) {
            Reply reply = ask(client, in, "{\"word\": \"café\"}", Map.of("region", "north", "JMSXUserID", "admin"));

            assertThat(reply.outcome()).isEqualTo("applied");
            assertThat(reply.body().text("output.said")).isEqualTo("café north");
            assertThat(reply.body().text("startedBy"))
                    .as("not the name that the sender claims")
                    .isEqualTo("jms");
        }
    }

    @Test
    void aStompProducerIsReadAndAnsweredWithOrWithoutAContentLength() throws IOException {
        deploy("""
                triggers:
                  - queue: NAME.in
                    input: {said: "${body.word} ${properties.region}"}
                input: {said: string}
                steps: [log: x]
                output: {said: "${said}"}""");
        jms.createQueue(out);
        var headers = new HashMap<>(Map.of("region", "north", "reply-to", "/queue/" + out, "correlation-id", "c-1"));

        try (var stomp = server.stomp()) {
            stomp.login("client", Server.PASSWORD);
            stomp.send("/queue/" + in, "{\"word\":\"café\"}", headers);
            headers.putAll(Map.of("content-length", "16", "reply-to", out));
            stomp.send(in, "{\"word\":\"café\"}", headers);
        }

        for (int i = 0; i < 2; i++) {
            Message reply = jms.receiveMessage(out);
            assertThat(Unchecked.get(reply::getJMSCorrelationID)).isEqualTo("c-1");
            assertThat(Unchecked.get(() -> reply.getBody(String.class))).contains("café north");
        }
    }

    @Test
    void aReplyCannotReachAQueueThatIsClosedToTheSender() {
        deploy(TRIGGER + WRITE_AND_SEND);
        var closed = List.of("DLQ", "activemq.management", "activemq.notifications", "DLQ::DLQ", "#");

        for (String queue : closed) {
            send(jms.as("client"), in, session -> {
                Message message = session.createTextMessage("{\"n\": 1}");
                message.setJMSReplyTo(ActiveMQDestination.createQueue(queue));
                return message;
            });
        }

        eventually(() -> assertThat(letters())
                .extracting(letter -> letter.get("replyTo"))
                .containsExactlyInAnyOrderElementsOf(closed));
        assertThat(letters())
                .allSatisfy(letter -> assertThat((String) letter.get("reason")).contains("JMSReplyTo"));
        assertThat(instances()).isEmpty();
    }

    @Test
    void withRetainNoneARelayNeedsNeitherTheDatabaseNorTheTransactionLog() throws Exception {
        String relay = TRANSACTED + "steps:\n  - transaction: [{send: NAME.out, body: '${n}'}]\n";
        deploy(relay + "retain: none");
        byte[] logBefore = transactionLog();

        try (Connection blocker = db.connect();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            // If this meets one of the engine's periodic statements halfway, that one gives way.
            statement.execute("set deadlock_timeout = '1min'");
            for (Object table : db.column("select tablename from pg_tables where schemaname = 'lockstep' order by 1")) {
                statement.execute("lock table lockstep." + table);
            }
            jms.sendAll(in, numbers(1, 20), Map.of("JMSXGroupID", "g"));
            eventually(() -> assertThat(jms.browse(out)).hasSize(20));
        }

        assertThat(transactionLog()).as("two-phase commits are logged").isEqualTo(logBefore);
        assertThat(instances()).isEmpty();

        deploy(relay);
        jms.send(in, Map.of("n", 21));
        awaitStatuses("completed");
        assertThat(transactionLog()).isNotEqualTo(logBefore);
    }

    @Test
    void withRetainNoneAFaultStillLeavesItsInstance() {
        deploy(TRIGGER + "retain: none\nsteps:\n  - transaction: [{send: NAME.out, body: '${10 / n}'}]");

        jms.sendAll(in, List.of(Map.of("n", 0), Map.of("n", 5)), Map.of());

        assertThat(onlyInstance("faulted").text("error.type")).isEqualTo("expression");
        eventually(() -> assertThat(jms.browse(out)).containsExactly("2"));
    }

    @Test
    void aSendToAMissingOrTemporaryQueueIsAnError() {
        deploy("input: {to: string}\nsteps: [{send: '${to}', body: hello}]");

        Answer missing = rest.start(name, Map.of("to", name + ".nowhere"));
        Answer temporary = jms.session(session ->
                rest.start(name, Map.of("to", session.createTemporaryQueue().getQueueName())));

        assertThat(rest.awaitStatus(missing.id(), "faulted").text("error.type")).isEqualTo("queue.unknown");
        assertThat(rest.awaitStatus(temporary.id(), "faulted").text("error.message"))
                .contains("not durable");
    }

    private byte[] transactionLog() throws Exception {
        var digest = MessageDigest.getInstance("SHA-256");
        try (var files = Files.walk(server.folder().wildflyData().resolve("tx-object-store"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                digest.update(Files.readAllBytes(file));
            }
        }
        return digest.digest();
    }
}
