package dev.lockstep.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.tables.TableOperation;
import dev.lockstep.core.tables.TableOperation.Create;
import dev.lockstep.core.tables.TableOperation.Delete;
import dev.lockstep.core.tables.TableOperation.Filter;
import dev.lockstep.core.tables.TableOperation.Find;
import dev.lockstep.core.tables.TableOperation.Get;
import dev.lockstep.core.tables.TableOperation.Operator;
import dev.lockstep.core.tables.TableOperation.Order;
import dev.lockstep.core.tables.TableOperation.Update;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RowOperationsTest {
    @RegisterExtension
    final TestDatabase db = new TestDatabase();

    @Test
    void everyTypeOfColumnGivesBackWhatItWasGiven() throws SQLException {
        db.run(EveryType.TABLE);
        // The driver changes to binary results once it has run a statement five times.
        for (long id = 1; id <= 8; id++) {
            assertThat(run(EveryType.NAME, new Create(EveryType.row(id), true))).isEqualTo(EveryType.row(id));
            assertThat(run(EveryType.NAME, new Get(key(id), false))).isEqualTo(EveryType.row(id));
        }
    }

    @Test
    void everyTypeOfColumnCanBeSearchedByItsValue() throws SQLException {
        db.run(EveryType.TABLE);
        EveryType.insert(db.owner(), EveryType.row(1));
        for (var cell : EveryType.row(1).entrySet()) {
            assertThat(ids(EveryType.NAME, cell.getKey(), Operator.EQ, cell.getValue()))
                    .as(cell.getKey())
                    .containsExactly(1L);
            assertThat(ids(EveryType.NAME, cell.getKey(), Operator.IN, Arrays.asList(cell.getValue(), null)))
                    .as(cell.getKey())
                    .containsExactly(1L);
        }
    }

    @Test
    void isoTextIsTakenForTimesAndAnOffsetIsApplied() throws SQLException {
        db.run("create table t (day date, at timestamptz, local timestamp)");
        String noon = "2030-01-31T14:00:00+02:00";
        run("t", new Create(Map.of("day", "2030-01-31", "at", noon, "local", noon), false));

        assertThat(db.query("select concat_ws('|', day, at, local) from t"))
                .containsExactly("2030-01-31|2030-01-31 12:00:00+00|2030-01-31 12:00:00");
    }

    @Test
    void textThatIsTooLongIsRefusedAndNotCut() throws SQLException {
        db.run("create domain short as varchar(3); create table t (a varchar(3), b short, c char(3)[])");
        for (var values :
                List.<Map<String, Object>>of(Map.of("a", "four"), Map.of("b", "four"), Map.of("c", List.of("four")))) {
            assertThatThrownBy(() -> run("t", new Create(values, false))).hasMessageContaining("too long");
        }
    }

    @Test
    void filtersCompareAsAnAuthorReadsThem() throws SQLException {
        db.run("""
                create table t (id int primary key, n int, name text, day date);
                insert into t values (3, null, 'nut', null), (2, 3, 'bolt', '2030-01-02'), (1, 2, 'b%', '2030-01-01')""");

        assertThat(ids("t", "n", Operator.LT, new BigDecimal("2.5"))).containsExactly(1L);
        assertThat(ids("t", "n", Operator.LE, 5_000_000_000L)).containsExactly(1L, 2L);
        assertThat(ids("t", "n", Operator.GE, 3L)).containsExactly(2L);
        assertThat(ids("t", "n", Operator.NE, 2L)).containsExactly(2L, 3L);
        assertThat(ids("t", "n", Operator.NE, null)).containsExactly(1L, 2L);
        assertThat(ids("t", "n", Operator.EQ, null)).containsExactly(3L);
        assertThat(ids("t", "n", Operator.IN, List.of())).isEmpty();
        assertThat(ids("t", "name", Operator.LIKE, "b%")).containsExactly(1L, 2L);
        assertThat(ids("t", "name", Operator.EQ, "b%")).containsExactly(1L);
        assertThat(ids("t", "day", Operator.LT, Instant.parse("2030-01-01T09:00:00Z")))
                .containsExactly(1L);
        assertThatThrownBy(() -> ids("t", "n", Operator.GT, null)).hasMessageContaining("'gt' for the column 'n'");
    }

    @Test
    void tooManyRowsAreAnErrorUnlessALimitSaysHowMany() throws SQLException {
        db.run("create table t as select generate_series(1, 10001) id");

        assertThatThrownBy(() -> run("t", new Find(List.of(), List.of(), null, false)))
                .isInstanceOf(TooLarge.class);
        assertThat(ids("t", "id", Operator.GT, 1L)).hasSize(10_000);
        assertThat(run("t", new Find(List.of(), List.of(new Order("id", true)), 1L, false)))
                .isEqualTo(List.of(Map.of("id", 10_001L)));
    }

    @Test
    void aChangeTellsAMissingRowFromAnUnmetExpectation() throws SQLException {
        db.run("create table t (a int, b text, version int, primary key (a, b)); insert into t values (1, 'x', 1)");
        TableOperation.Key there = key(Map.of("b", "x", "a", 1L));

        assertThatThrownBy(() -> run("t", new Update(there, Map.of("version", 3L), Map.of("version", 2L), false)))
                .hasMessageStartingWith("data.conflict")
                .hasMessageContaining("but has version '1'");
        assertThatThrownBy(() -> run("t", new Delete(key(Map.of("a", 2L, "b", "x")), Map.of("version", 1L))))
                .hasMessageStartingWith("data.notFound")
                .matches(error -> ((StepError) error).isHarmless());
        assertThat(run("t", new Update(there, Map.of("version", 2L), Map.of("version", 1L), true)))
                .isEqualTo(Map.of("a", 1L, "b", "x", "version", 2L));
        run("t", new Delete(there, Map.of()));
        assertThat(run("t", new Get(there, false))).isNull();
    }

    @Test
    void aKeyThatArrivesAsDataCannotChooseColumns() throws SQLException {
        db.run("create table t (id int primary key, secret text); insert into t values (1, 's')");

        assertThatThrownBy(() -> run("t", new Get(key(Map.of("secret", "s")), false)))
                .isInstanceOf(BadValue.class);
    }

    @Test
    void aKeyThatFitsTwoRowsIsAnError() throws SQLException {
        db.run("create table t (code int); insert into t values (1), (1)");

        assertThatThrownBy(() -> run("t", new Delete(new TableOperation.Key(Map.of("code", 1L), true), Map.of())))
                .hasMessageContaining("more than one row");
    }

    @Test
    void aLockedRowKeepsWritersOutButNotRowsThatReferToIt() throws SQLException {
        db.run(
                "create table t (id int primary key, n int); create table u (t int references t); insert into t values (1)");
        run(db.transaction(), "t", new Get(key(1L), true));

        db.run("set lock_timeout = 50; insert into u values (1)");
        assertThatThrownBy(() -> db.run("update t set n = 1")).hasMessageContaining("lock timeout");
    }

    private List<Object> ids(String table, String column, Operator operator, Object value) throws SQLException {
        var rows = (List<?>) run(table, new Find(List.of(new Filter(column, operator, value)), List.of(), null, false));
        return rows.stream().<Object>map(row -> ((Map<?, ?>) row).get("id")).toList();
    }

    private static TableOperation.Key key(Object value) {
        return new TableOperation.Key(value, false);
    }

    private Object run(String table, TableOperation operation) throws SQLException {
        return run(db.owner(), table, operation);
    }

    private static Object run(Connection connection, String table, TableOperation operation) throws SQLException {
        return new RowOperations(Catalog.table(connection, TableName.parse(table)), connection).run(operation);
    }
}
