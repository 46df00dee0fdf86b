package dev.lockstep.runtime.rows;

import static dev.lockstep.runtime.data.TestDatabase.query;
import static dev.lockstep.runtime.data.TestDatabase.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.data.Catalog;
import dev.lockstep.runtime.data.EveryType;
import dev.lockstep.runtime.data.TableName;
import dev.lockstep.runtime.data.TestDatabase;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.PGConnection;

class WatchedDatabaseTest {
    @RegisterExtension
    final TestDatabase db = new TestDatabase();

    private WatchedDatabase engine;
    private TriggerSql trigger;

    @BeforeEach
    void createTable() throws SQLException {
        db.run("create table t (id serial primary key, stock int, note text)");
        engine = new WatchedDatabase(db.owner());
    }

    @Test
    void aRowIsSeenAsGetSeesItWhateverTheWritersSettings() throws SQLException {
        db.run(EveryType.TABLE);
        EveryType.insert(db.owner(), EveryType.row(1));
        watch(EveryType.NAME, EveryType.row(1).keySet(), List.of("id"));
        engine.recordExisting(trigger, false);

        db.run("""
                do $$ begin
                  set local timezone = 'Asia/Kathmandu'; set local datestyle = 'German';
                  set local intervalstyle = 'sql_standard'; set local bytea_output = 'escape';
                  update "Sales Dept"."Every.Type" set id = 2;
                  reset datestyle;
                end $$""");

        assertThat(rows()).containsExactly(EveryType.row(1), EveryType.row(2));
        assertThat(Recording.fromJson(trigger.recording().toJson())).isEqualTo(trigger.recording());
    }

    @Test
    void copyAndPreparedTransactionsAreCaughtAndRollbacksAreNot() throws Exception {
        watchStock();
        db.owner().unwrap(PGConnection.class).getCopyAPI().copyIn("copy t (stock) from stdin", new StringReader("1\n"));
        db.run("begin; insert into t (stock) values (2); prepare transaction 'late'");
        db.run("begin; insert into t (stock) values (3); rollback");
        db.run("insert into t (stock) values (4)");

        assertThat(rows()).extracting("stock").containsExactly(1L, 4L);
        db.run("commit prepared 'late'");
        assertThat(rows()).extracting("stock").containsExactly(2L);
        assertThat(engine.pending(List.of(trigger.watch()))).isEmpty();
    }

    @Test
    void anUpdateIsRecordedOnlyWhenATestedColumnChanges() throws SQLException {
        db.run("insert into t (stock) values (5)");
        watchStock();
        db.run("update t set note = 'x'; update t set stock = 5; update t set stock = null");

        assertThat(engine.take(trigger.watch(), 10)).singleElement().satisfies(event -> {
            assertThat(event.oldCells()).containsExactly("1", "5");
            assertThat(event.cells()).containsExactly("1", null);
        });
    }

    @Test
    void aWriterWithNoOtherRightsNoticesNothing() throws SQLException {
        watchStock();
        String user = db.newUser();
        db.run("grant insert on t to %1$s; grant usage on t_id_seq to %1$s; select setval('t_id_seq', 41)"
                .formatted(user));
        Connection writer = db.connect(user);

        run(writer, "insert into t (stock) values (1)");

        assertThat(query(writer, "select lastval()")).containsExactly("42");
        assertThat(rows()).hasSize(1);
    }

    @Test
    void aChangedTypeIsStillRecordedInASessionThatKnewTheOldOne() throws SQLException {
        watchStock();
        db.run("insert into t (stock) values (1)");
        db.run("alter table t alter stock type numeric");
        db.run("insert into t (stock) values (2.5); update t set note = 'x'; update t set stock = 7 where id = 1");

        assertThat(rows()).extracting("stock").containsExactly(1L, new BigDecimal("2.5"), 7L);
    }

    @Test
    void aDroppedColumnFailsNoWriteAndIsReported() throws SQLException {
        watchStock();
        db.run("alter table t drop stock; insert into t default values; update t set note = 'x'");

        assertThat(engine.take(trigger.watch(), 10)).hasSize(2).allSatisfy(event -> {
            assertThat(event.problem()).contains("stock");
            assertThat(event.cells()).containsExactly("1", null);
        });
    }

    @Test
    void aHugeRowIsReportedAndLargeOnesComeFewAtATime() throws SQLException {
        watch("t", List.of("id", "note"), List.of());
        db.run("insert into t (note) values (repeat('x', 17000000))");
        db.run("insert into t (note) select repeat('x', 3000000) from generate_series(1, 5)");

        List<RowEvent> first = engine.take(trigger.watch(), 100);

        assertThat(first).hasSize(3);
        assertThat(first.get(0).problem()).contains("16 MB");
        assertThat(first.get(0).cells()).containsExactly("1", "x".repeat(200));
    }

    @Test
    void twoTakersNeverGetTheSameEvent() throws SQLException {
        watchStock();
        db.run("insert into t (stock) values (1), (2), (3)");
        Connection other = db.transaction();

        assertThat(new WatchedDatabase(other).take(trigger.watch(), 2)).hasSize(2);
        assertThat(rows()).extracting("stock").containsExactly(3L);
        other.rollback();
        assertThat(rows()).extracting("stock").containsExactly(1L, 2L);
    }

    @Test
    void aPartitionMadeLaterIsWatchedToo() throws SQLException {
        db.run("create table p (id int) partition by list (id)");
        watch("p", List.of("id"), List.of());
        db.run("create table p1 partition of p for values in (1); insert into p1 values (1)");

        assertThat(rows()).containsExactly(Map.of("id", 1L));
    }

    @Test
    void aUserWhoDoesNotOwnTheTableCanInstallAndRemoveAWatch() throws SQLException {
        String user = db.newUser();
        db.run("grant trigger, select on t to " + user);
        engine = new WatchedDatabase(db.connect(user));
        assertThat(engine.missingGrant()).startsWith("GRANT CREATE ON DATABASE");
        db.run(engine.missingGrant());

        watchStock();
        assertThat(engine.missingGrant()).isNull();
        assertThat(engine.isInstalled(trigger)).isTrue();
        assertThat(engine.remove(trigger)).isTrue();
        assertThat(db.query("select tgname from pg_trigger")).isEmpty();
    }

    @Test
    void aBusyTableStopsRecordingAtOnceAndLosesItsTriggerLater() throws SQLException {
        watchStock();
        Connection reader = db.transaction();
        run(reader, "select * from t");

        assertThat(engine.remove(trigger)).isFalse();
        db.run("insert into t (stock) values (1)");
        assertThat(rows()).isEmpty();
        reader.commit();
        assertThat(engine.remove(trigger)).isTrue();
        assertThat(engine.isInstalled(trigger)).isFalse();
    }

    @Test
    void twoFirstDeploymentsAtOnceBothSucceed() throws Exception {
        db.run("create table u (id int)");
        Connection first = db.transaction();
        engine = new WatchedDatabase(first);
        watchStock();
        Connection other = db.transaction();
        var u = Recording.of(Catalog.table(other, TableName.parse("u")), false, List.of(), List.of());
        var second = new FutureTask<>(() -> {
            new WatchedDatabase(other).install(new TriggerSql(UUID.randomUUID(), u), "other");
            other.commit();
            return true;
        });
        new Thread(second).start();
        while (!second.isDone()
                && db.query("select 1 from pg_locks where not granted").isEmpty()) {
            Thread.onSpinWait();
        }

        first.commit();
        second.get();
        db.run("insert into u values (1)");

        assertThat(db.query("select cells from lockstep_rows.event")).containsExactly("{}");
    }

    private void watchStock() throws SQLException {
        watch("t", List.of("id", "stock"), List.of("stock"));
    }

    private void watch(String table, Collection<String> needed, Collection<String> tested) throws SQLException {
        var found = Catalog.table(db.owner(), TableName.parse(table));
        trigger = new TriggerSql(UUID.randomUUID(), Recording.of(found, true, needed, tested));
        engine.install(trigger, "test");
    }

    private List<Map<String, Object>> rows() throws SQLException {
        return engine.take(trigger.watch(), 100).stream()
                .map(event -> trigger.recording().row(event.cells()))
                .toList();
    }
}
