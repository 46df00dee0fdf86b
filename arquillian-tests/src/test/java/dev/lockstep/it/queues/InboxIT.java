package dev.lockstep.it.queues;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Partner.Reply;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

class InboxIT extends QueueTest {
    private static final String BEAN_AND_SEND = """
            input: {n: int}
            steps:
              - transaction:
                  - {call: sendAndWrite, with: {table: NAME, n: "${n}"}}
                  - {send: NAME.out, body: "also ${n}"}
                  - if: n == 13
                    then: [throw: unlucky]
            """;

    private static final String WAITS = """
            vars: {got: null}
            steps:
              - {receive: paid, into: got}
              - log: ${got}
            """;

    private final Map<String, String> start = Map.of("workflow", name);

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("inbox", Clerk.class);
    }

    @Test
    void theReceiveTheBeansWriteAndTheSendsCommitTogether() {
        deploy(BEAN_AND_SEND);

        jms.as("client").send(Jms.INBOX, Map.of("n", 1), start);

        awaitStatuses("completed");
        assertThat(rows()).containsExactly(1);
        eventually(() -> assertThat(jms.browse(out)).containsExactlyInAnyOrder("1", "also 1"));
    }

    @Test
    void aMessageTooLargeToReadStaysOnItsQueueAndHoldsUpNoOther() {
        deploy("steps: [{log: taken}]");
        jms.session(session -> {
            var huge = session.createBytesMessage();
            huge.writeBytes(new byte[33 * 1024 * 1024]);
            huge.setStringProperty("workflow", name);
            session.createProducer(session.createQueue(Jms.INBOX)).send(huge);
            return null;
        });

        jms.send(Jms.INBOX, Map.of(), start);

        awaitStatuses("completed");
        long left = jms.session(session -> {
            var consumer = session.createConsumer(session.createQueue(Jms.INBOX), "_AMQ_LARGE_SIZE > 0");
            return ((BytesMessage) consumer.receive(10_000)).getBodyLength();
        });
        assertThat(left).isEqualTo(33 * 1024 * 1024);
    }

    @Test
    void aFailingStepRollsAllBackAndItsMessageIsTakenOnce() {
        deploy(BEAN_AND_SEND);

        jms.send(Jms.INBOX, Map.of("n", 13), start);

        assertThat(onlyInstance("faulted").text("error.type")).isEqualTo("unlucky");
        assertThat(rows()).isEmpty();
        assertThat(jms.depth(out)).isZero();
        eventually(() -> assertThat(jms.depth(Jms.INBOX)).isZero());
        assertThat(letters()).isEmpty();
    }

    @Test
    void bytesWithAByteOrderMarkAndALargeBodyStartToo() {
        deploy("input: {said: string}\nsteps: [log: '${size(said)}']");

        sendBytes("\uFEFF{\"said\": \"café\"}\r\n".getBytes(UTF_8));
        assertThat(rest.logs(onlyInstance("completed").id())).containsExactly("4");

        String large = "{\"said\": \"" + "é".repeat(200_000) + "\"}";
        sendBytes(large.getBytes(UTF_8));
        jms.send(Jms.INBOX, large, start);
        jms.amqp().send(Jms.INBOX, large, Map.of("workflow", name, "JMSXGroupID", name));
        awaitStatuses("completed", "completed", "completed", "completed");
        assertThat(instances().subList(0, 3))
                .allSatisfy(
                        each -> assertThat(rest.logs((String) each.get("id"))).containsExactly("200000"));
    }

    @Test
    void aRepeatIsDroppedAndOneWithOtherInputIsADeadLetter() {
        deploy("input: {n: int}\n" + WRITE_AND_SEND);
        var keyed = Map.of("workflow", name, "key", "k");

        Reply first = ask(jms, Jms.INBOX, "{\"n\": 1}", keyed);
        Reply repeat = ask(jms, Jms.INBOX, "{\"n\": 1}", keyed);
        Reply other = ask(jms, Jms.INBOX, "{\"n\": 2}", keyed);

        assertThat(List.of(first.outcome(), repeat.outcome(), other.outcome()))
                .containsExactly("applied", "repeated", "refused");
        assertThat(repeat.body().id()).isEqualTo(first.body().id());
        assertThat(other.body().at("status")).isEqualTo(409L);
        assertThat(onlyLetter()).containsEntry("body", "{\"n\": 2}");
        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aMessageReachesItsInstanceOnceHoweverOftenItsIdComes() {
        deploy(WAITS + "  - {receive: paid, into: got}\n  - log: ${got}");
        String id = rest.start(name).id();
        var first = Map.of("message", "paid", "instance", id, "id", "m-1");

        ask(jms, Jms.INBOX, "1", first);
        assertThat(ask(jms, Jms.INBOX, "1", first).outcome()).isEqualTo("repeated");
        jms.send(Jms.INBOX, "2", Map.of("message", "paid", "instance", id));

        rest.awaitStatus(id, "completed");
        assertThat(rest.logs(id)).containsExactly("1", "2");
    }

    @Test
    void aMessageThatComesBeforeItsKeyIsKept() {
        deploy(WAITS);

        Reply early = ask(jms, Jms.INBOX, "\"early\"", Map.of("message", "paid", "workflow", name, "key", "k"));
        jms.send(Jms.INBOX, "", Map.of("workflow", name, "key", "k"));

        assertThat(early.outcome()).isEqualTo("stored");
        assertThat(rest.logs(onlyInstance("completed").id())).containsExactly("early");
    }

    @Test
    void eachKindOfBadMessageIsADeadLetterWithItsBodyAndHoldsUpNoOther() {
        deploy("input: {n: int}\nsteps: [log: fine]");
        String ended = rest.start(name, Map.of("n", 0)).id();
        record Bad(String body, Map<String, String> properties, String reason) {}
        var bad = List.of(
                new Bad("\"no address\"", Map.of(), "needs the property"),
                new Bad("{\"a\": 1}", Map.of("workflow", name + "x"), "No workflow"),
                new Bad("{broken \0 é", start, "JSON"),
                new Bad("[1]", start, "map"),
                new Bad("{\"n\": \"one\"}", start, "'n'"),
                new Bad("{\"n\": 1, \"m\": 2}", start, "'m'"),
                new Bad("[".repeat(5000), start, "deep"),
                new Bad("1", Map.of("message", "paid"), "one address"),
                new Bad("2", Map.of("message", "paid", "instance", "nonsense"), "No instance"),
                new Bad("3", Map.of("message", "paid", "instance", ended), "completed"));

        for (Bad each : bad) {
            var properties = new HashMap<>(each.properties());
            properties.put("test", name);
            jms.send(Jms.INBOX, each.body(), properties);
        }
        jms.send(Jms.INBOX, Map.of("n", 1), start);

        awaitStatuses("completed", "completed");
        eventually(() -> assertThat(letters()).hasSameSizeAs(bad));
        var reasons = new HashMap<Object, String>();
        letters().forEach(letter -> reasons.put(letter.get("body"), (String) letter.get("reason")));
        assertThat(bad).allSatisfy(each -> assertThat(reasons.get(each.body())).contains(each.reason()));
    }

    @Test
    void bytesThatAreNotTextAreKeptWhole() {
        deploy("steps: [log: fine]");
        byte[] bytes = {(byte) 0xff, 0, (byte) 0xc3};

        sendBytes(bytes);

        assertThat(onlyLetter())
                .containsEntry("encoding", "base64")
                .containsEntry("body", Base64.getEncoder().encodeToString(bytes));
    }

    @Test
    void objectAndMapMessagesAreDeadLettersWhateverTheirSize() {
        deploy("steps: [log: fine]");

        for (String group : new String[] {null, name}) {
            for (String content : List.of("small", "large".repeat(50_000))) {
                send(jms, Jms.INBOX, session -> addressed(session.createObjectMessage(content), group));
                send(jms, Jms.INBOX, session -> {
                    var map = session.createMapMessage();
                    map.setString("content", content);
                    return addressed(map, group);
                });
            }
        }

        eventually(() -> assertThat(letters()).hasSize(8));
        assertThat(letters())
                .allSatisfy(letter -> assertThat((String) letter.get("reason")).contains("Only text"));
        assertThat(letters())
                .filteredOn(letter -> ((String) letter.get("body")).length() > 250_000)
                .hasSize(4);
        letters().forEach(letter -> rest.delete("/api/dead-letters/" + letter.get("id")));
    }

    @Test
    void aBodyOverTheLimitIsADeadLetterAndKeptWhole() {
        deploy("steps: [log: fine]");
        int size = 10 * 1024 * 1024 + 1;

        sendBytes("x".repeat(size).getBytes(UTF_8));

        eventually(() -> assertThat(
                        db.column("select reason from lockstep.dead_letter where octet_length(body) = ?", size))
                .singleElement()
                .asString()
                .contains("10 MB"));
        rest.delete("/api/dead-letters/" + onlyLetter().get("id")).expect(204);
    }

    private void sendBytes(byte[] body) {
        send(jms, Jms.INBOX, session -> {
            var message = session.createBytesMessage();
            message.writeBytes(body);
            return addressed(message, null);
        });
    }

    private Message addressed(Message message, String group) throws JMSException {
        message.setStringProperty("workflow", name);
        if (group != null) {
            message.setStringProperty("JMSXGroupID", group);
        }
        return message;
    }
}
