package dev.lockstep.it.server;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutsideDatabaseIT {
    @Test
    void aNodeOnAnOutsideDatabaseRecoversFromAHaltAndStopsCleanly() throws IOException {
        try (var postgres = new Postgres("outside", Map.of());
                var node = new Server("on-outside")
                        .options("--db-url", postgres.url(), "--jvm-option=-XX:TieredStopAtLevel=1")
                        .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD)
                        .environment("LOCKSTEP_ADMIN_PASSWORD", "")
                        .start()) {
            Path passwordFile = node.folder().adminPassword();
            assertThat(node.console())
                    .isEqualTo(
                            "Lockstep is ready at %s/console (user admin, password in %s)\n", node.url(), passwordFile);
            assertThat(Files.getPosixFilePermissions(passwordFile))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(postgres.db().column("SELECT unnest(setconfig) FROM pg_db_role_setting"))
                    .as("what keeps psql out of the engine's schema")
                    .containsExactly("search_path=public");
            var jms = node.jms().as("admin", Files.readString(passwordFile).strip());

            node.deployments().deploy(Archives.war("ledger", Ledger.class));
            assertThat(node.lockstep("sql", "CREATE TABLE entries (entry text)").exit())
                    .isZero();
            jms.createQueue("entries");
            assertThatThrownBy(() -> node.rest().post("/ledger/entries/halting-after-the-decision", "decided"))
                    .hasCauseInstanceOf(IOException.class);
            assertThat(node.awaitEnd()).isOne();
            assertThat(postgres.db().prepared()).hasSize(1);

            node.start();

            eventually(() -> {
                assertThat(postgres.db().column("SELECT entry FROM public.entries"))
                        .containsExactly("decided");
                assertThat(jms.browse("entries")).containsExactly("decided");
            });
            assertThat(node.lockstep("doctor").exit()).isZero();

            // Not yet due, so that they are still waiting at the stop.
            var ownQueues = List.of("lockstep.inbox", "lockstep.replies", "DLQ");
            long tomorrow = Instant.now().plus(Duration.ofDays(1)).toEpochMilli();
            ownQueues.forEach(queue -> jms.send(queue, "{}", Map.of("_AMQ_SCHED_DELIVERY", tomorrow)));
            assertThat(node.stop()).isZero();
            node.start();
            assertThat(ownQueues)
                    .allSatisfy(queue -> assertThat(jms.depth(queue)).isOne());

            List<ProcessHandle> processes = node.processes();
            assertThat(node.stop()).isZero();
            eventually(() -> assertThat(processes)
                    .allMatch(process -> process.info().command().isEmpty()));
            assertThat(node.log()).contains("WFLYSRV0050");
            assertThat(node.lockstep("serve", "--port-offset=" + node.ports().offset())
                            .output())
                    .contains("last served with --db-url " + postgres.url());
        }
    }
}
