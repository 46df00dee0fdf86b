package dev.lockstep.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.launcher.database.Database;
import dev.lockstep.launcher.database.EmbeddedPostgres;
import dev.lockstep.launcher.database.SqlResult;
import dev.lockstep.launcher.folder.DataFolder;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.XAConnection;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

class LockstepXADataSourceTest {
    private static EmbeddedPostgres postgres;
    private static Database database;

    private final List<XAConnection> connections = new ArrayList<>();

    @BeforeAll
    static void startPostgres(@TempDir Path folder) throws Exception {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path binaries = Path.of("target/lockstep/postgres").toAbsolutePath();
        postgres = new EmbeddedPostgres(binaries, DataFolder.open(folder), port, Map.of());
        postgres.start();
        database = postgres.database();
    }

    @AfterAll
    static void stopPostgres() throws Exception {
        postgres.stop();
    }

    @BeforeEach
    void makeTable() throws SQLException {
        sql("DROP TABLE IF EXISTS seat; CREATE TABLE seat (number int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
    }

    @AfterEach
    void nothingStaysPrepared() throws SQLException {
        for (XAConnection connection : connections) {
            connection.close();
        }
        assertThat(sql("SELECT gid FROM pg_prepared_xacts")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aSoundBranchCommits(Phases phases) throws Exception {
        new Branch().run("INSERT INTO seat VALUES (1)").commit(phases);

        assertThat(seats()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void aSwallowedErrorRollsTheBranchBackAndSaysSo(Phases phases) throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1)");
        assertThatThrownBy(() -> branch.run("SELECT 1 / 0")).isInstanceOf(SQLException.class);

        assertFails(() -> branch.commit(phases), XAException.XA_RBROLLBACK, "25P02");

        assertThat(seats()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anErrorUndoneToASavepointDoesNotStopTheCommit(Phases phases) throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1); SAVEPOINT before");
        assertThatThrownBy(() -> branch.run("SELECT 1 / 0")).isInstanceOf(SQLException.class);

        branch.run("ROLLBACK TO before").commit(phases);

        assertThat(seats()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void aDeferredConstraintIsACleanRollbackAndTheConnectionServesAgain(Phases phases) throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1), (1)");

        assertFails(() -> branch.commit(phases), XAException.XA_RBINTEGRITY, "23505");

        branch.resource.rollback(branch.xid);
        branch.begin().run("INSERT INTO seat VALUES (2)").commit(phases);
        assertThat(seats()).containsExactly(2);
    }

    @ParameterizedTest
    @EnumSource
    void aSerializationFailureIsACleanRollback(Phases phases) throws Exception {
        String takeNext =
                "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; INSERT INTO seat SELECT count(*) + %d FROM seat";
        var winner = new Branch().run(takeNext.formatted(1));
        var loser = new Branch().run(takeNext.formatted(2));
        winner.commit(phases);

        assertFails(() -> loser.commit(phases), XAException.XA_RBROLLBACK, "40001");

        assertThat(seats()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void aLostAnswerStaysUnknown(Phases phases) throws Exception {
        sql("""
                CREATE OR REPLACE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(10); RETURN NULL; END';
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON seat INITIALLY DEFERRED
                    FOR EACH ROW EXECUTE FUNCTION hang_up()""");
        var branch = new Branch().run("INSERT INTO seat VALUES (1)");

        assertFails(() -> branch.commit(phases), XAException.XAER_RMFAIL, "57P01");
    }

    @ParameterizedTest
    @EnumSource
    void aConnectionKnownToBeLostBeforeTheCommitIsACleanRollback(Phases phases) throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1)");
        branch.killConnection();
        assertThatThrownBy(() -> branch.run("SELECT 1")).isInstanceOf(SQLException.class);

        assertFails(() -> branch.commit(phases), XAException.XA_RBCOMMFAIL, "08006");

        assertThat(seats()).isEmpty();
    }

    @Test
    void aBranchWhoseConnectionDiesAfterPrepareIsLeftForRecoveryToCommit() throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1)").prepare();
        branch.killConnection();

        assertFails(() -> branch.resource.commit(branch.xid, false), XAException.XAER_RMFAIL, "57P01");

        XAResource recovery = connect().getXAResource();
        recovery.commit(recovery.recover(XAResource.TMSTARTRSCAN)[0], false);
        assertThat(seats()).containsExactly(1);
    }

    @Test
    void aBranchWhoseConnectionDiesAfterPrepareIsLeftForRecoveryToRollBack() throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1)").prepare();
        branch.killConnection();

        assertFails(() -> branch.resource.rollback(branch.xid), XAException.XAER_RMFAIL, "57P01");

        connect().getXAResource().rollback(branch.xid);
        assertThat(seats()).isEmpty();
    }

    @Test
    void recoveryIsToldWhenABranchIsAlreadySettled() throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1)");
        branch.commit(Phases.TWO);

        assertFails(() -> connect().getXAResource().commit(branch.xid, false), XAException.XAER_NOTA, "42704");
    }

    @Test
    void aBranchThatItsOwnSqlRolledBackDoesNotVoteToCommit() throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1); ROLLBACK");

        assertFails(branch::prepare, XAException.XA_RBPROTO, "2D000");
    }

    @Test
    void aBranchThatItsOwnSqlEndedIsNotReportedAsCommitted() throws Exception {
        var branch = new Branch().run("INSERT INTO seat VALUES (1); ROLLBACK");

        assertFails(() -> branch.commit(Phases.ONE), XAException.XAER_RMFAIL, "2D000");
    }

    private static void assertFails(ThrowingCallable call, int code, String sqlState) {
        XAException failure = catchThrowableOfType(XAException.class, call);
        assertThat(failure).isNotNull();
        assertThat(failure.errorCode).isEqualTo(code);
        assertThat(((SQLException) failure.getCause()).getSQLState()).isEqualTo(sqlState);
    }

    private static List<Object> seats() throws SQLException {
        return sql("SELECT number FROM seat ORDER BY number");
    }

    private static List<Object> sql(String sql) throws SQLException {
        return SqlResult.of(sql, database).get(0).rows().stream()
                .map(row -> row.get(0))
                .toList();
    }

    private XAConnection connect() throws SQLException {
        var source = new LockstepXADataSource();
        source.setUrl(database.url());
        XAConnection connection = source.getXAConnection(database.user(), database.password());
        connections.add(connection);
        return connection;
    }

    enum Phases {
        ONE,
        TWO
    }

    private final class Branch {
        private final XAResource resource;
        private final Connection connection;
        private Xid xid;

        Branch() throws Exception {
            XAConnection physical = connect();
            resource = physical.getXAResource();
            connection = physical.getConnection();
            begin();
        }

        Branch begin() throws XAException {
            xid = new Id(UUID.randomUUID().toString());
            resource.start(xid, XAResource.TMNOFLAGS);
            return this;
        }

        Branch run(String sql) throws SQLException {
            try (var statement = connection.createStatement()) {
                statement.execute(sql);
            }
            return this;
        }

        Branch prepare() throws XAException {
            resource.end(xid, XAResource.TMSUCCESS);
            assertThat(resource.prepare(xid)).isEqualTo(XAResource.XA_OK);
            return this;
        }

        void commit(Phases phases) throws XAException {
            if (phases == Phases.TWO) {
                prepare();
            } else {
                resource.end(xid, XAResource.TMSUCCESS);
            }
            resource.commit(xid, phases == Phases.ONE);
        }

        void killConnection() throws SQLException {
            int backend = connection.unwrap(PGConnection.class).getBackendPID();
            sql("SELECT pg_terminate_backend(%d, 10000)".formatted(backend));
        }
    }

    private record Id(String name) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return name.getBytes(UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }
}
