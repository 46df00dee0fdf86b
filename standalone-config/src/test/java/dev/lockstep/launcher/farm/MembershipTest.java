package dev.lockstep.launcher.farm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.driver.TransactionLogDataSource;
import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.folder.DataFolder;
import dev.lockstep.users.Passwords;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MembershipTest {
    private static final String OUTSIDE = "tcp://127.0.0.1:1";

    private static EmbeddedPostgres postgres;
    private static Database database;

    @TempDir
    Path folders;

    private final List<Membership> members = new ArrayList<>();

    @BeforeAll
    static void startPostgres(@TempDir Path folder) throws Exception {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        postgres = new EmbeddedPostgres(
                Path.of("target/lockstep/postgres").toAbsolutePath(), DataFolder.open(folder), port, Map.of());
        postgres.start();
        database = postgres.database();
    }

    @AfterAll
    static void stopPostgres() throws Exception {
        postgres.stop();
    }

    @AfterEach
    void forgetEverything() throws SQLException {
        members.forEach(member -> member.leave(false, false, warning -> {}));
        sql("DROP SCHEMA IF EXISTS lockstep_farm CASCADE");
    }

    @Test
    void aFolderTakesItsNameBackAfterACrashButNoOtherTakesItWhileItLives() throws Exception {
        join("one", "", false);
        crash();
        join("one", "", false);

        assertThatThrownBy(() -> join("two", "", true)).hasMessageContaining("is running on this database");
    }

    @Test
    void aSwitchOfBrokerNeedsACleanStopAndAConfirmation() throws Exception {
        join("one", "", false);
        crash();
        assertThatThrownBy(() -> join("one", OUTSIDE, true)).hasMessageContaining("in doubt");

        join("one", "", false);
        stop();
        assertThatThrownBy(() -> join("one", OUTSIDE, false)).hasMessageContaining("--switch-broker");
        assertThat(join("one", OUTSIDE, true)).containsKey("LOCKSTEP_TRANSACTION_LOG_PREFIX");
    }

    @Test
    void aNameWhoseLogIsInAnotherFolderIsNotGivenOutWhileItHasABranchPrepared() throws Exception {
        join("one", "", false);
        stop();
        String gid = "131077_%s_AAAA"
                .formatted(Base64.getEncoder().encodeToString(("x".repeat(28) + "alpha").getBytes(UTF_8)));
        sql("BEGIN; PREPARE TRANSACTION '" + gid + "'");

        assertThatThrownBy(() -> join("two", "", true)).hasMessageContainingAll("another data folder", "in doubt");

        sql("ROLLBACK PREPARED '" + gid + "'");
        assertThat(join("two", "", true)).containsKey("LOCKSTEP_RUN");
    }

    @Test
    void aTakeoverEndsTheLogConnectionsOfTheSilentNode() throws Exception {
        try (Connection log = log(join("one", OUTSIDE, false))) {
            crash();
            sql("UPDATE lockstep_farm.node_name SET run = NULL");

            join("two", OUTSIDE, false);

            assertThat(log.isValid(5)).isFalse();
        }
    }

    @Test
    void aDecisionWhoseCommitIsCutOffIsLoggedAllTheSame() throws Exception {
        try (Connection log = log(join("one", OUTSIDE, false))) {
            sql("CREATE TABLE lockstep_farm.decision (id text PRIMARY KEY)");
            log.setAutoCommit(false);
            try (var insert = log.prepareStatement("INSERT INTO lockstep_farm.decision VALUES (?)")) {
                insert.setString(1, "commit");
                insert.executeUpdate();
            }
            sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE state = 'idle in transaction'");

            log.commit();
        }
        try (var tables = SharedTables.open(database)) {
            assertThat(tables.column("SELECT id FROM lockstep_farm.decision")).containsExactly("commit");
        }
    }

    @Test
    void theFirstNodeGeneratesAdminsPasswordAndOnlyTheVariableReplacesIt() throws Exception {
        try (var tables = SharedTables.open(database)) {
            tables.create();
            var users = new Users(tables);
            DataFolder one = folder("one");
            DataFolder two = folder("two");

            assertThat(users.setUpAdmin(one, null)).isEqualTo("in " + one.adminPassword());
            assertThat(users.setUpAdmin(two, null)).startsWith("as set earlier");
            assertThat(two.adminPassword()).doesNotExist();

            users.setUpAdmin(two, "chosen");
            assertThat(users.setUpAdmin(one, null)).startsWith("as set earlier");
            assertThat(Passwords.matches("chosen", users.all().get("admin").passwordHash()))
                    .isTrue();
        }
    }

    private Map<String, String> join(String folder, String broker, boolean confirmed) throws Exception {
        var member = new Membership(
                folder(folder), database, List.of(database), new BrokerSetup(broker, false, "", Map.of()), confirmed);
        members.add(member);
        return member.join();
    }

    private DataFolder folder(String name) throws IOException {
        var folder = DataFolder.open(folders.resolve(name));
        folder.name("alpha");
        return folder;
    }

    private void crash() {
        members.get(members.size() - 1).leave(false, true, warning -> {});
    }

    private void stop() {
        members.get(members.size() - 1).leave(true, true, warning -> {});
    }

    private static Connection log(Map<String, String> variables) throws SQLException {
        var source = new TransactionLogDataSource();
        source.setURL(database.url());
        source.setRun(variables.get("LOCKSTEP_RUN"));
        return source.getConnection(database.user(), database.password());
    }

    private static void sql(String sql) throws SQLException {
        try (var tables = SharedTables.open(database)) {
            tables.update(sql);
        }
    }
}
