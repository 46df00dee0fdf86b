package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Unchecked;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

/** Whatever set a turn off, a consumer that gets its message finds its row. */
class RowsFirstIT extends QueueTest {
    private static final int TIMES = 30;
    private static final String BY_BEAN = "steps: [{call: sendAndWrite, with: {table: NAME, n: '${n}'}}]";

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("rows-first", Clerk.class);
    }

    @Test
    void afterARestCall() throws Exception {
        deploy("input: {n: int}\n" + BY_BEAN);
        assertRowsComeFirst(n -> rest.start(name, Map.of("n", n)));
    }

    @Test
    void afterAnInboxMessage() throws Exception {
        deploy("input: {n: int}\n" + WRITE_AND_SEND);
        assertRowsComeFirst(n -> jms.send(Jms.INBOX, Map.of("n", n), Map.of("workflow", name)));
    }

    @Test
    void whenABeanSendsAfterAnInboxMessage() throws Exception {
        deploy("input: {n: int}\n" + BY_BEAN);
        assertRowsComeFirst(n -> jms.send(Jms.INBOX, Map.of("n", n), Map.of("workflow", name)));
    }

    @Test
    void afterATriggersMessage() throws Exception {
        deploy(TRANSACTED + WRITE_AND_SEND);
        assertRowsComeFirst(n -> jms.send(in, Map.of("n", n)));
    }

    @Test
    void whenABeanSendsAfterATriggersMessage() throws Exception {
        deploy(TRIGGER + BY_BEAN);
        assertRowsComeFirst(n -> jms.send(in, Map.of("n", n)));
    }

    @Test
    void afterAReply() throws Exception {
        deploy("input: {n: int}\n" + WRITE_AND_SEND.replace("steps:\n", "steps:\n  - request: NAME.in\n"));
        assertRowsComeFirst(n -> {
            rest.start(name, Map.of("n", n));
            RequestsIT.answer(jms, in, "{}");
        });
    }

    @Test
    void whenABeanSendsBeforeAStepWritesToAnotherDatabase() throws Exception {
        second.execute("create table " + name + " (n int)");
        deploy("""
                input: {n: int}
                steps:
                  - transaction:
                      - {call: sendAndWrite, with: {table: NAME, n: "${n}"}}
                      - {sql: "insert into NAME values (:n)", params: {n: "${n}"}, datasource: second}""");
        assertRowsComeFirst(second, n -> rest.start(name, Map.of("n", n)));
    }

    private void assertRowsComeFirst(IntConsumer cause) throws Exception {
        assertRowsComeFirst(db, cause);
    }

    private void assertRowsComeFirst(Db database, IntConsumer cause) throws Exception {
        jms.createQueue(out);
        var found = new LinkedBlockingQueue<Boolean>();
        try (var broker = jms.connect();
                var connection = database.connect();
                var lookUp = connection.prepareStatement("select from " + name + " where n = ?")) {
            var session = broker.createSession();
            session.createConsumer(session.createQueue(out))
                    .setMessageListener((Message message) -> Unchecked.run(() -> {
                        lookUp.setInt(1, Integer.parseInt(message.getBody(String.class)));
                        found.add(lookUp.executeQuery().next());
                    }));
            var looks = new ArrayList<Boolean>();
            for (int n = 0; n < TIMES; n++) {
                cause.accept(n);
                looks.add(
                        Objects.requireNonNull(found.poll(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS), "a message"));
            }
            assertThat(Collections.frequency(looks, false))
                    .as("messages of %d seen before their row", TIMES)
                    .isZero();
        }
    }
}
