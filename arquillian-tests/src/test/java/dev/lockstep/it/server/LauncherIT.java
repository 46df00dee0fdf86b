package dev.lockstep.it.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Lockstep.Outcome;
import dev.lockstep.it.harness.Partner;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import dev.lockstep.it.harness.ServerTest;
import dev.lockstep.launcher.folder.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT extends ServerTest {
    @Test
    void httpNeedsALoginForAllButHealth() {
        rest.anonymous().get("/api/health").expect(200);
        rest.as("admin", "wrong").get("/api/doctor").expect(401);
        assertThat(rest.anonymous().get("/api/doctor").expect(401).header("WWW-Authenticate"))
                .startsWith("Basic realm=\"Lockstep\"");
        rest.get("/api/doctor").expect(200);
    }

    @Test
    void theEmbeddedDatabaseIsDurableAndWantsAPassword() {
        for (String setting : List.of("fsync", "synchronous_commit", "full_page_writes")) {
            assertThat(db.value("SHOW " + setting)).as(setting).isEqualTo("on");
        }
        assertThat(db.value("SHOW max_prepared_transactions")).isEqualTo("200");
        assertThat(db.value("SHOW data_directory"))
                .isEqualTo(server.folder().postgres().toString());
        assertThat(db.value("SHOW shared_preload_libraries")).isEqualTo("");
        assertThat(db.column("SELECT DISTINCT auth_method FROM pg_hba_file_rules"))
                .containsExactly("scram-sha-256");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void onlyThreePortsAreOpenAndAllOnLoopback() throws IOException {
        Set<String> sockets = new HashSet<>();
        for (ProcessHandle process : server.processes()) {
            sockets.addAll(openFiles(process));
        }
        Set<String> listening = new HashSet<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] fields = line.strip().split(" +", -1);
                if (fields[3].equals("0A") && sockets.contains("socket:[" + fields[9] + "]")) {
                    listening.add(fields[1]);
                }
            }
        }

        var ports = server.ports();
        assertThat(listening)
                .containsExactlyInAnyOrder(
                        "0100007F:%04X".formatted(ports.http()),
                        "0100007F:%04X".formatted(ports.broker()),
                        "0100007F:%04X".formatted(ports.database()));
    }

    @Test
    void noSecretIsOnACommandLineOrInALog() throws IOException {
        var seen = new StringBuilder();
        server.processes().forEach(process -> seen.append(process.info().commandLine()));
        try (var logs = Files.newDirectoryStream(server.folder().logs())) {
            for (Path log : logs) {
                seen.append(Files.readString(log));
            }
        }
        String embedded = PrivateFiles.read(server.folder().postgresPassword()).strip();

        assertThat(seen).contains("jboss-modules.jar", "WFLYSRV0025");
        assertThat(List.of(Server.PASSWORD, Postgres.PASSWORD, Partner.API_KEY, embedded))
                .noneMatch(seen.toString()::contains);
    }

    @Test
    void aSecondLauncherOnTheFolderIsRefusedAndHarmsNothing() {
        ProcessHandle wildfly = server.wildfly();

        Outcome outcome =
                server.lockstep("serve", "--port-offset", "" + server.ports().offset());

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.output()).contains("is in use by another lockstep", "--data");
        assertThat(server.wildfly()).isEqualTo(wildfly);
        rest.get("/api/health").expect(200);
    }

    @Test
    void aPortInUseIsRefusedByNumber() {
        Outcome outcome = new Server("port-in-use")
                .lockstep("serve", "--port-offset", "" + server.ports().offset());

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.output()).contains("Port " + server.ports().http(), "--port-offset");
    }

    @Test
    void dbUrlNamesTheEmbeddedDatabase() throws IOException {
        String password = PrivateFiles.read(server.folder().postgresPassword()).strip();

        assertThat(server.lockstep("db-url"))
                .isEqualTo(new Outcome(
                        0,
                        "postgresql://lockstep:%s@127.0.0.1:%d/lockstep"
                                .formatted(password, server.ports().database())));
    }

    @Test
    void sqlRunsAFileAsPeopleSaveItAndAnswersExactly(@TempDir Path folder) throws IOException {
        String table = unique("price");
        Path file = Files.writeString(
                folder.resolve("prices.sql"),
                "\uFEFFCREATE TABLE %1$s (name text, amount numeric);\r\nINSERT INTO %1$s VALUES ('café', 0.10);\r\n"
                        .formatted(table));

        assertThat(server.lockstep("sql", file.toString()).exit()).isZero();

        assertThat(server.lockstep("sql", "SELECT * FROM public." + table).output())
                .isEqualTo("name | amount\ncafé | 0.10");
        assertThat(server.lockstep("sql", "--json", "SELECT * FROM " + table).output())
                .isEqualTo("[{\"count\":1,\"columns\":[\"name\",\"amount\"],\"rows\":[[\"café\",0.10]]}]");
    }

    @Test
    void sqlThatFailsLeavesNothing() {
        String table = unique("half_made");

        Outcome outcome = server.lockstep("sql", "CREATE TABLE " + table + " (); SELECT nonsense");

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.output()).contains("column \"nonsense\" does not exist");
        assertThat(db.value("SELECT to_regclass(?)", table)).isNull();
    }

    @Test
    void doctorFindsAHealthyServerWell() {
        assertHealthy();

        assertThat(server.lockstep("doctor")).isEqualTo(new Outcome(0, "All is well."));
        assertThat(Answer.parse(server.lockstep("doctor", "--json").output())).hasFieldOrPropertyWithValue("ok", true);
    }

    @Test
    void doctorListsWhatIsWrongAndFails() {
        partner.on("/api/doctor", new Partner.Reply(200, Answer.parse("""
                {"ok": false,
                 "violations": [{"invariant": "waits", "instance": "17", "message": "It waits for nothing."}],
                 "inDoubt": [{"datasource": "second", "xid": "abc", "preparedAt": "2030-01-01T00:00:00Z"}]}""")));

        assertThat(server.lockstep("doctor", "--url", partner.url())).isEqualTo(new Outcome(1, """
                Violated: waits, instance 17: It waits for nothing.
                In doubt: abc in second, prepared at 2030-01-01T00:00:00Z
                Not well."""));
    }

    @Test
    void anOutsideDatabaseThatCannotPrepareIsRefusedWithTheMend() {
        try (var unfit = new Postgres("unfit", Map.of("max_prepared_transactions", "0"))) {
            var node = new Server("refused")
                    .environment("LOCKSTEP_DB_PASSWORD", Postgres.PASSWORD)
                    .environment("LOCKSTEP_DATASOURCES_BANK_PASSWORD", Postgres.PASSWORD);
            String offset = "--port-offset=" + node.ports().offset();

            for (String option : List.of("--db-url=", "--datasource=bank=")) {
                Outcome outcome = node.lockstep("serve", offset, option + unfit.url());

                assertThat(outcome.exit()).isOne();
                assertThat(outcome.output()).contains(unfit.url(), "ALTER SYSTEM SET max_prepared_transactions");
            }
        }
    }

    @Test
    void aWrongPasswordForAnOutsideDatabaseIsRefusedWithoutBeingShown() {
        var node = new Server("wrong-password").environment("LOCKSTEP_DB_PASSWORD", "misremembered");

        Outcome outcome =
                node.lockstep("serve", "--port-offset=" + node.ports().offset(), "--db-url", secondPostgres.url());

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.output()).contains("password authentication failed").doesNotContain("misremembered");
    }

    private static Set<String> openFiles(ProcessHandle process) throws IOException {
        Set<String> files = new HashSet<>();
        try (var descriptors = Files.newDirectoryStream(Path.of("/proc/" + process.pid() + "/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    files.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // Then it is not listening.
                }
            }
        } catch (NoSuchFileException endedMeanwhile) {
            // Likewise.
        }
        return files;
    }
}
