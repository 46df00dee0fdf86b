package dev.lockstep.it.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.ServerTest;
import java.io.IOException;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RestartIT extends ServerTest {
    private final String ledger = unique("ledger");

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.war("ledger", Ledger.class);
    }

    @BeforeEach
    void makeLedger() {
        db.execute("CREATE TABLE " + ledger + " (entry text)");
        jms.createQueue(ledger);
    }

    @Test
    void rowsMessagesArchivesAndTheNodesNameSurviveAKillOfEverything() throws IOException {
        String name = server.folder().nodeName();
        enter("", "before").expect(204);

        server.killAll();
        server.start();

        enter("", "after").expect(204);
        assertEntries("before", "after");
        assertThat(server.folder().nodeName()).isEqualTo(name);
        assertHealthy();
    }

    @Test
    void aKilledLauncherTakesItsServersWithIt() {
        List<ProcessHandle> processes = server.processes();

        server.launcher().destroyForcibly();
        server.awaitEnd();

        // A process that has died has no command, even if nobody has collected it yet.
        eventually(() -> assertThat(processes)
                .allMatch(process -> process.info().command().isEmpty()));
    }

    @Test
    void serversThatOutlivedTheirLauncherAreReplaced() {
        enter("", "before").expect(204);
        ProcessHandle wildfly = server.wildfly();
        Object postgresStarted = db.value("SELECT pg_postmaster_start_time()");

        server.launcher().children().filter(child -> !child.equals(wildfly)).forEach(ProcessHandle::destroyForcibly);
        server.launcher().destroyForcibly();
        server.awaitEnd();
        rest.get("/api/health").expect(200);
        server.start();

        assertThat(wildfly.info().command()).isEmpty();
        assertThat(db.value("SELECT pg_postmaster_start_time()")).isNotEqualTo(postgresStarted);
        assertEntries("before");
    }

    @Test
    void aKilledPostgresIsStartedAgainAndRecoveryStillReachesIt() {
        enter("", "before").expect(204);
        ProcessHandle wildfly = server.wildfly();

        server.killPostgres();

        eventually(() -> assertThat(server.console()).contains("PostgreSQL has died"));
        eventually(() -> assertThatCode(db::prepared).doesNotThrowAnyException());
        enter("", "after").expect(204);
        enter("/losing-the-connection", "cut off").expect(204);
        eventually(() -> assertEntries("before", "after", "cut off"));
        assertThat(server.wildfly()).isEqualTo(wildfly);
        assertHealthy();
    }

    @Test
    void aSwallowedSqlErrorTakesTheMessageBackWithTheRow() {
        enter("/swallowing-an-error", "doomed").expect(500);

        assertEntries();
    }

    private Answer enter(String how, String entry) {
        return rest.post("/ledger/" + ledger + how, entry);
    }

    private void assertEntries(String... entries) {
        assertThat(db.column("SELECT entry FROM " + ledger)).containsExactly((Object[]) entries);
        assertThat(jms.browse(ledger)).containsExactly(entries);
    }
}
