package dev.lockstep.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Db;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

class RowTriggersIT extends DataTest {
    private static final String TABLE = "create table NAME (id int, stock int default 0, note text)";

    @BeforeEach
    void createTables() {
        sql(TABLE + "; create table NAME_seen (id int)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyCommittedInsertStartsOneInstanceWhoeverMadeItAndHoweverLate(boolean further) throws Exception {
        second.execute(named(TABLE));
        Db watched = further ? second : db;
        watch("created: NAME" + (further ? ", datasource: second" : ""), "row.id");

        try (Connection late = watched.connect()) {
            run(late, "begin; insert into NAME values (1); prepare transaction 'NAME'");
            run(late, "begin; insert into NAME values (2); rollback");
            late.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(named("copy NAME (id) from stdin"), new StringReader("3\n4\n"));
            awaitSeen(3, 4);
            run(late, "commit prepared 'NAME'");
        }

        awaitSeen(1, 3, 4);
    }

    @Test
    void existingRowsAndRedeploymentsUnderAWriterLeaveNoGapAndNoDuplicate() throws Exception {
        sql("insert into NAME select -n, n % 2 * 10 from generate_series(1, 200) n");
        AtomicBoolean writing = new AtomicBoolean(true);
        var writer = CompletableFuture.runAsync(() -> {
            try (Connection connection = db.connect()) {
                for (int id = 1; writing.get() && id < 5000; id++) {
                    run(connection, "insert into NAME values (" + id + "); select pg_sleep(0.002)");
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        eventually(() -> assertThat(db.count(name)).isGreaterThan(200));

        String trigger = "matches: NAME, when: row.stock < 3, existing: true";
        watch(trigger, "row.id");
        watch(trigger, "row.id + 0");
        watch(trigger, "row.note == null ? row.id : 0");
        writing.set(false);
        writer.get();

        awaitSeen(column(db, "select id from NAME where stock < 3").toArray());
        assertThat(triggers()).hasSize(1);
    }

    @Test
    void aRowThatMatchesOnlyForAMomentStartsOnceEachTime() {
        watch("matches: NAME, when: row.stock < 3", "row.stock");

        sql("""
                insert into NAME values (1, 10); update NAME set stock = 2; update NAME set stock = 1;
                update NAME set note = 'x'; update NAME set stock = 50; update NAME set stock = 0""");

        awaitSeen(0, 2);
    }

    @Test
    void deactivatingAndRedeployingLeaveNoTriggerBehind() throws SQLException {
        watch("created: NAME", "row.id");
        sql("insert into NAME values (1)");
        rest.post("/api/workflows/" + name + "/deactivate").expect(200);
        assertThat(triggers()).isEmpty();
        sql("insert into NAME values (2)");
        rest.post("/api/workflows/" + name + "/activate").expect(200);
        sql("insert into NAME values (3)");

        try (Connection reader = db.connect()) {
            run(reader, "begin; select * from NAME");
            deploy("steps: [{log: no trigger}]");
            sql("insert into NAME values (4)");
        }

        eventually(() ->
                assertThat(db.count("lockstep.watch where workflow = ?", name)).isZero());
        assertThat(triggers()).isEmpty();
        awaitSeen(1, 3);
    }

    @Test
    void anEventThatCannotStartIsADeadLetterAndHoldsUpNoOther() {
        deploy("""
                triggers: [{created: NAME, input: {id: "${row.id}", share: "${6 / row.stock}"}}]
                input: {id: int, share: decimal}
                key: ${id}
                steps: [{create: NAME_seen, values: {id: "${id}"}}]
                """);

        sql("insert into NAME values (1, 1), (2, 0), (1, 2), (1, 1), (null, 1), (3, 1)");
        sql("alter table NAME rename stock to other; insert into NAME values (4, 1)");
        sql("alter table NAME rename other to stock; insert into NAME values (5, 1)");

        awaitSeen(1, 3, 5);
        assertThat(deadLetters())
                .map(letter -> letter.get("reason").toString())
                .satisfiesExactlyInAnyOrder(
                        reason -> assertThat(reason).contains("6 / row.stock"),
                        reason -> assertThat(reason).contains("other input"),
                        reason -> assertThat(reason).contains("'id' is required"),
                        reason -> assertThat(reason).contains("could not be recorded", "stock"));
    }

    @Test
    void aTableThatIsMadeAgainGetsItsTriggerBackAndTheGapIsReported() {
        watch("created: NAME", "row.id");

        sql("drop table NAME; " + TABLE);
        eventually(() -> assertThat(triggers()).hasSize(1));
        sql("insert into NAME values (1)");

        awaitSeen(1);
        assertThat(deadLetters()).singleElement().asString().contains("has been put back");
    }

    private void watch(String trigger, String id) {
        deploy("""
                triggers: [{%s, input: {id: "${%s}"}}]
                input: {id: int}
                steps: [{create: NAME_seen, values: {id: "${id}"}}]
                """.formatted(trigger, id));
    }

    /** Once no event is left, the instances are all that there will be. */
    private void awaitSeen(Object... ids) {
        eventually(() -> {
            assertThat(column(db, "select id from NAME_seen")).containsExactlyInAnyOrder(ids);
            assertThat(
                            db.value("select to_regclass('lockstep_rows.event')") == null
                                    ? 0
                                    : db.count("lockstep_rows.event"))
                    .isZero();
        });
        assertThat(instances("%")).isEqualTo(ids.length);
    }

    private List<Object> triggers() {
        return column(db, "select tgname from pg_trigger where tgrelid = 'NAME'::regclass");
    }

    private void run(Connection connection, String statements) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(named(statements));
        }
    }
}
