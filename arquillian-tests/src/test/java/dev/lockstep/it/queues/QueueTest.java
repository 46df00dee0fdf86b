package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.ServerTest;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a name, which is that of its workflow and its table, and the stem of its queues NAME.in and NAME.out. */
abstract class QueueTest extends ServerTest {
    /** A trigger on NAME.in for bodies like {@code {"n": 1}}. */
    static final String TRIGGER = """
            triggers:
              - queue: NAME.in
                input: {n: "${body.n}"}
            input: {n: int}
            """;

    static final String TRANSACTED = TRIGGER.replace("NAME.in", "NAME.in\n    transacted: true");

    static final String WRITE_AND_SEND = """
            steps:
              - transaction:
                  - {sql: "insert into NAME (n) values (:n)", params: {n: "${n}"}}
                  - {send: NAME.out, body: "${n}"}
            """;

    final String name = unique("queues");
    final String in = name + ".in";
    final String out = name + ".out";

    @BeforeEach
    void makeTheTable() {
        sql("create table NAME (n int primary key check (n >= 0), position bigint generated always as identity)");
    }

    void sql(String statement) {
        db.execute(statement.replace("NAME", name));
    }

    void deploy(String definition) {
        rest.deploy(("workflow: NAME\n" + definition).replace("NAME", name));
    }

    void setActive(boolean active) {
        rest.post("/api/workflows/" + name + (active ? "/activate" : "/deactivate"))
                .expect(200);
    }

    static List<Map<String, Integer>> numbers(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(n -> Map.of("n", n)).toList();
    }

    /** In the order in which they were written. */
    List<Object> rows() {
        return db.column("select n from " + name + " order by position");
    }

    List<Map<String, Object>> instances() {
        return rest.all("/api/instances?limit=200&workflow=" + name);
    }

    void awaitStatuses(String... statuses) {
        eventually(() -> assertThat(instances())
                .extracting(each -> each.get("status"))
                .containsExactlyInAnyOrder((Object[]) statuses));
    }

    Answer onlyInstance(String status) {
        awaitStatuses(status);
        return rest.instance((String) instances().get(0).get("id"));
    }

    /** Those that came on this test's queue, or that name it anywhere in their properties. Newest first. */
    List<Map<String, Object>> letters() {
        return rest.all("/api/dead-letters").stream()
                .filter(letter ->
                        in.equals(letter.get("queue")) || ((Map<?, ?>) letter.get("properties")).containsValue(name))
                .toList();
    }

    Map<String, Object> onlyLetter() {
        eventually(() -> assertThat(letters()).hasSize(1));
        return letters().get(0);
    }

    /** Sends what the work makes. */
    void send(Jms client, String queue, Jms.Work<Message> message) {
        client.session(session -> {
            session.createProducer(session.createQueue(queue)).send(message.in(session));
            return null;
        });
    }

    record Reply(String outcome, Answer body) {}

    /** Sends with a temporary queue as JMSReplyTo, and waits for the reply. */
    Reply ask(Jms client, String queue, String body, Map<String, String> properties) {
        return client.session(session -> {
            var replies = session.createTemporaryQueue();
            var consumer = session.createConsumer(replies);
            Message request = session.createTextMessage(body);
            request.setJMSReplyTo(replies);
            for (var property : properties.entrySet()) {
                request.setStringProperty(property.getKey(), property.getValue());
            }
            session.createProducer(session.createQueue(queue)).send(request);
            Message reply = consumer.receive(Await.PATIENCE.toMillis());
            assertThat(reply).as("a reply").isNotNull();
            assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
            return new Reply(reply.getStringProperty("outcome"), new Answer(200, null, reply.getBody(String.class)));
        });
    }
}
