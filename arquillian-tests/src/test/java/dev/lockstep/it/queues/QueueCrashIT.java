package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.beans.Crashers;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One story, because each crash costs a restart. */
class QueueCrashIT extends QueueTest {
    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("queue-crashers", Crashers.class);
    }

    @BeforeEach
    @AfterEach
    void forgetOtherCrashes() throws IOException {
        try (var files = Files.newDirectoryStream(server.folder().root(), "crashers.*")) {
            for (var file : files) {
                Files.delete(file);
            }
        }
    }

    @Test
    void aCrashBetweenTheCommitsLosesAndRepeatsNothingAndTheRestartRestoresQueuesAndSchedules() {
        String ticks = rest.deploy("""
                workflow: NAME-ticks
                triggers: [{cron: '* * * * * *', missed: all, overlap: allow, input: {at: '${scheduledAt}'}}]
                input: {at: timestamp}
                labels: {at: '${at}'}
                steps: [{if: 'false', then: [send: NAME.lost]}]""".replace("NAME", name));
        jms.session(session -> {
            Unchecked.run(
                    () -> ((ActiveMQSession) session).getCoreSession().deleteQueue(SimpleString.of(name + ".lost")));
            return null;
        });
        deploy(TRANSACTED + WRITE_AND_SEND + "      - {if: n == 2, then: [call: enlistAndDieAtCommit]}");

        jms.sendAll(in, numbers(1, 1), Map.of());
        awaitStatuses("completed");
        jms.sendAll(in, numbers(2, 4), Map.of("JMSXGroupID", "g"));
        server.awaitEnd();
        server.start();
        Instant restarted = Instant.now();

        eventually(() -> assertThat(jms.browse(out)).containsExactlyInAnyOrder("1", "2", "3", "4"));
        eventually(() -> assertThat(jms.depth(in)).isZero());
        assertThat(rows()).containsExactly(1, 2, 3, 4);
        assertThat(instances()).hasSize(4);
        assertThat(letters()).isEmpty();
        assertThat(jms.depth(name + ".lost")).isZero();

        eventually(() -> assertThat(instants(ticks)).anyMatch(restarted::isBefore));
        rest.post("/api/workflows/" + ticks + "/deactivate").expect(200);
        eventually(() -> {
            List<Instant> instants = instants(ticks);
            assertThat(instants).doesNotHaveDuplicates();
            assertThat(instants.get(instants.size() - 1))
                    .isEqualTo(instants.get(0).plusSeconds(instants.size() - 1));
        });
        eventually(() ->
                assertThat(server.folder().root().resolve("crashers.committed")).exists());
        assertHealthy();
    }

    private List<Instant> instants(String workflow) {
        return db
                .column(
                        "select substr(labels[1], 4) from lockstep.instance where workflow = ? and labels is not null order by 1",
                        workflow)
                .stream()
                .map(text -> Instant.parse((String) text))
                .toList();
    }
}
