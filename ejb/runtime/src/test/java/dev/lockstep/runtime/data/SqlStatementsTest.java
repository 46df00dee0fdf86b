package dev.lockstep.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.turns.TryAgain;
import dev.lockstep.runtime.turns.Watchdog;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SqlStatementsTest {
    @RegisterExtension
    final TestDatabase db = new TestDatabase();

    private final SqlStatements statements = new SqlStatements();
    private Connection connection;

    @BeforeEach
    void begin() throws SQLException {
        connection = db.transaction();
    }

    @Test
    void aValueOfEveryTypeFindsItsColumnWithoutACast() throws SQLException {
        db.run(EveryType.TABLE);
        String insert = "insert into \"Sales Dept\".\"Every.Type\" values ("
                + String.join(", ", Collections.nCopies(EveryType.row(1).size(), "?")) + ") returning *";
        for (long id = 1; id <= 8; id++) {
            Map<String, Object> given = EveryType.row(id);
            given.put("word", "\"not json\"");

            assertThat(run(insert, given.values().toArray()))
                    .isEqualTo(Map.of("count", 1L, "rows", List.of(EveryType.row(id))));
        }
    }

    @Test
    void valuesActAsLiteralsWouldWhereNoColumnTellsTheirType() throws SQLException {
        assertThat(one("select concat(?, ?, ?)", "a", 1L, null)).isEqualTo("a1");
        assertThat(one("select ? is null or 1 = ?", null, null)).isEqualTo(true);
        assertThat(one("select round(?, ?)", new BigDecimal("1.255"), 2L)).isEqualTo(new BigDecimal("1.26"));
        assertThat(one("select ? + ?", LocalDate.parse("2030-01-31"), 1L)).isEqualTo(LocalDate.parse("2030-02-01"));
        assertThat(one("select ? - ?", Instant.parse("2030-01-01T01:00:00Z"), Duration.ofHours(1)))
                .isEqualTo(Instant.parse("2030-01-01T00:00:00Z"));
        assertThat(one("select 2 = any(?)", List.of(1L, 2L))).isEqualTo(true);
        assertThat(one("select gen_random_uuid() = any(?)", List.of())).isEqualTo(false);
        assertThat(one("select sum(n) from unnest(?) n", List.of(1L, new BigDecimal("0.5"))))
                .isEqualTo(new BigDecimal("1.5"));
        assertThat(one("select ? ->> 'a'", Map.of("a", "b"))).isEqualTo("b");
        assertThat(one("select jsonb_array_length(?)", List.of(1L, "two"))).isEqualTo(2L);
        assertThat(one("select jsonb_build_object('k', ?)", "v")).isEqualTo(Map.of("k", "v"));
    }

    @Test
    void whatNoValueCanHoldIsGivenAsText() throws SQLException {
        for (int i = 0; i < 8; i++) {
            assertThat(one("select 'NaN'::numeric")).isEqualTo("NaN");
            assertThat(one("select '-Infinity'::float8")).isEqualTo("-Infinity");
            assertThat(one("select 'infinity'::timestamptz")).isEqualTo("infinity");
            assertThat(one("select '-infinity'::date")).isEqualTo("-infinity");
            assertThat(one("select interval '1 month'")).isEqualTo("1 mon");
            assertThat(one("select 0.1::float4")).isEqualTo(new BigDecimal("0.1"));
        }
    }

    @Test
    void anEndlessResultIsRefusedWhileItIsRead() {
        assertThatThrownBy(() -> run("select generate_series(1, 1000000000000)"))
                .isInstanceOf(TooLarge.class)
                .hasMessageContaining("10000 rows");
        assertThatThrownBy(() -> run("select repeat('x', 1000000), generate_series(1, 1000000)"))
                .isInstanceOf(TooLarge.class)
                .hasMessageContaining("16 MB");
    }

    @Test
    void twoColumnsOfOneNameAreRefused() {
        assertThatThrownBy(() -> run("select 1 as id, 2 as id")).hasMessageContaining("two columns named 'id'");
    }

    @Test
    void aBlockedStatementIsCancelledAtItsDeadline() throws SQLException {
        try (Watchdog watchdog = new Watchdog()) {
            watchdog.cancelAt(Instant.now().plusMillis(100), connection);

            assertThatThrownBy(() -> run("select pg_sleep(60)"))
                    .matches(error -> "57014".equals(SqlErrors.state(error)));
        }
    }

    @Test
    void aBrokenConstraintIsFoundEvenAsASuppressedException() throws SQLException {
        db.run("create table t (id int constraint once unique)");
        Exception commit = new IllegalStateException("could not commit");
        commit.addSuppressed(new Exception(failureOf("insert into t values (1), (1)")));

        var error = ((StepError) SqlErrors.translate(commit)).error();

        assertThat(error.type()).isEqualTo("data.constraint");
        assertThat(Values.asMap(error.data(), "It"))
                .containsEntry("constraint", "once")
                .containsEntry("table", "t")
                .containsEntry("detail", "Key (id)=(1) already exists.");
        assertThat(SqlErrors.translate(new IllegalStateException())).isNull();
    }

    @Test
    void aLostConnectionIsTheEnginesToRetry() {
        assertThat(SqlErrors.of(failureOf("select pg_terminate_backend(pg_backend_pid())")))
                .isInstanceOf(TryAgain.class);
        assertThat(SqlErrors.of(failureOf("select 1"))).isInstanceOf(TryAgain.class);
    }

    @Test
    void aColumnAddedUnderAPreparedStatementCostsOnlyAnotherTry() throws SQLException {
        db.run("create table t (id int)");
        for (int i = 0; i < 8; i++) {
            run("select * from t");
        }
        connection.commit();
        db.run("alter table t add more int");

        assertThat(SqlErrors.of(failureOf("select * from t"))).isInstanceOf(TryAgain.class);
        connection.rollback();
        assertThat(run("select * from t")).containsEntry("count", 0L);
    }

    private SQLException failureOf(String sql) {
        return catchThrowableOfType(SQLException.class, () -> run(sql));
    }

    private Object one(String sql, Object... values) throws SQLException {
        var row = (Map<?, ?>) ((List<?>) run(sql, values).get("rows")).get(0);
        return row.values().iterator().next();
    }

    private Map<String, Object> run(String sql, Object... values) throws SQLException {
        return statements.run(new Effect.Sql(null, sql, Arrays.asList(values)), connection);
    }
}
