package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.ServerTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.junit.jupiter.api.Test;

/** The very files that the READMEs have users deploy. */
class QueueExamplesIT extends ServerTest {
    private static final Path EXAMPLES = Path.of("../examples");

    @Test
    void theRelayBooksAndPassesOnOnlyTheSoundPayment() throws IOException {
        db.execute(read("queue-relay/schema.sql"));
        for (String file : List.of("relay", "producer", "consumer")) {
            rest.deploy(read("queue-relay/" + file + ".yaml"));
        }

        rest.start(
                "producer",
                Map.of(
                        "payments",
                        List.of(
                                Map.of("id", "P-1", "amount", -5),
                                Map.of("id", "P-2", "amount", new BigDecimal("19.99")))));

        eventually(() -> assertThat(rest.all("/api/instances?workflow=consumer&status=completed"))
                .hasSize(1));
        assertThat(db.rows("select * from payment"))
                .containsExactly(Map.of("id", "P-2", "amount", new BigDecimal("19.99")));
        assertThat(rest.all("/api/instances?workflow=relay")).isEmpty();
        rest.post("/api/workflows/relay/deactivate").expect(200);
    }

    @Test
    void theRemoteStepTakesTheFlatRateUntilItsWorkerIsDeployed() throws IOException {
        rest.deploy(read("remote-step/shipping.yaml"));
        String alone =
                rest.start("shipping", Map.of("kilos", 3, "patience", "100ms")).id();
        assertThat(rest.awaitStatus(alone, "completed").text("output.by")).isEqualTo("flat rate");

        server.deployments()
                .deploy(ShrinkWrap.createFromZipFile(
                        JavaArchive.class,
                        EXAMPLES.resolve("remote-step/target/remote-step.jar").toFile()));
        try {
            String served = rest.start("shipping", Map.of("kilos", 3)).id();

            assertThat(rest.awaitStatus(served, "completed").map("output"))
                    .isEqualTo(Map.of("price", new BigDecimal("8.50"), "by", "worker"));
        } finally {
            server.deployments().undeploy("remote-step.jar");
        }
    }

    private static String read(String file) throws IOException {
        return Files.readString(EXAMPLES.resolve(file));
    }
}
