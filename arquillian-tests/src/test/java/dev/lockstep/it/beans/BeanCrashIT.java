package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

/** One story, because each crash costs a restart. */
class BeanCrashIT extends BeanTest {
    private static final int PENDING = 10_000;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("crashers", Crashers.class, EarlyBird.class);
    }

    @Test
    void pendingStepsHoldNothingAndRunAgainAfterACrashThatAnOwnResourceRecoversFrom() {
        String census = define("- {call: census, into: a}");
        String pending = define("""
                - forEach: ${[%s]}
                  concurrency: all
                  steps: [call: pend]""".formatted(String.join(",", Collections.nCopies(10, "0"))));
        jms.sendAll(
                "lockstep.inbox", Collections.nCopies(PENDING / 10, Map.of("tag", tag)), Map.of("workflow", pending));
        Await.within(PATIENCE, () -> assertThat(count(census)).containsEntry("pending", (long) PENDING));

        Map<String, Object> before = count(census);
        assertThat((Long) before.get("threads")).isLessThan(600);
        eventually(() -> assertThat(db.count("pg_stat_activity WHERE state LIKE 'idle in transaction%'"))
                .isZero());

        rest.deploy("{workflow: early-bird, steps: [log: up]}");
        String dying = start("""
                - delay: 200ms
                - transaction:
                    - {sql: "insert into note values (:id, 'once')", params: {id: "${tag}:1"}}
                    - call: enlistAndDieAtCommit""");
        server.awaitEnd();
        assertThat(file(Crashers.PREPARED)).exists();
        server.start();

        eventually(() -> assertThat(file(Crashers.COMMITTED)).exists());
        ended(dying, "completed");
        assertThat(notes()).containsExactly("once");
        Await.within(
                PATIENCE,
                () -> assertThat(rest.get("/api/instances?limit=1&status=waiting&workflow=" + pending)
                                .items())
                        .isEmpty());
        eventually(() -> assertThat(rest.all("/api/instances?limit=200&status=completed&workflow=" + pending))
                .hasSize(PENDING / 10));
        assertThat(count(census)).containsEntry("pending", (long) PENDING).containsEntry("keys", before.get("keys"));
        assertThat(rest.all("/api/instances?status=completed&workflow=early-bird"))
                .singleElement()
                .satisfies(instance -> assertThat(instance).containsEntry("startedBy", "crashers.jar"));
        assertHealthy();
    }

    private Map<String, Object> count(String census) {
        return ended(rest.start(census, Map.of("tag", tag)).id(), "completed").map("variables.a");
    }

    private Path file(String name) {
        return server.folder().root().resolve(name);
    }
}
