package dev.lockstep.core.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlLexerTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            select :a, :b, :a => select ?, ?, ? => [a, b, a]
            select :a::int, x::text => select ?::int, x::text => [a]
            select ':no', 'it''s :no', :yes => select ':no', 'it''s :no', ? => [yes]
            select 'a\\', :yes => select 'a\\', ? => [yes]
            select E'a\\' :no', :yes => select E'a\\' :no', ? => [yes]
            select date'a\\', :yes => select date'a\\', ? => [yes]
            select "a:no""b", :yes => select "a:no""b", ? => [yes]
            select $$ :no; ' $$, $t$ $$ :no $t$, :yes => select $$ :no; ' $$, $t$ $$ :no $t$, ? => [yes]
            select a$b$, :yes => select a$b$, ? => [yes]
            select /* :no /* ; */ :no */ :yes -- :no; ? => select /* :no /* ; */ :no */ ? -- :no; ? => [yes]
            select doc ? 'k', doc ?| :keys, '?' => select doc ?? 'k', doc ??| ?, '?' => [keys]
            select doc?:key => select doc?? ? => [key]
            select list[1:n], list[:i], f(a := 1) => select list[1:n], list[?], f(a := 1) => [i]
            select :größe; -- done => select ? -- done => [größe]
            """)
    void parametersAreFoundOnlyInCode(String sql, String jdbc, String parameters) {
        SqlStatement statement = SqlLexer.read(sql);

        assertThat(statement.jdbc()).isEqualTo(jdbc);
        assertThat(statement.parameters()).hasToString(parameters);
        assertThat(statement.objections(false)).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            select '${name}' => Write :name
            select 1; select 2 => second statement
            select $1 => in place of $1
            /* first */ COMMIT => 'transaction' step
            start transaction => 'transaction' step
            savepoint a => 'transaction' step
            prepare transaction 'x' => 'transaction' step
            set transaction read only => 'transaction' step
            set search_path = x => SET LOCAL
            set session role x => SET LOCAL
            reset all => other instances
            discard all => other instances
            set local lock_timeout = 5 => inside a 'transaction'
            select 'open => never closed
            select $a$ open => never closed
            select /* open => never closed
            -- nothing => needs a statement
            """)
    void whatWouldEscapeTheStepIsRefused(String sql, String expected) {
        assertThat(SqlLexer.read(sql).objections(false))
                .singleElement()
                .asString()
                .contains(expected);
    }

    @Test
    void aLocalSettingMayStandInsideATransaction() {
        assertThat(SqlLexer.read("SET LOCAL lock_timeout = 5").objections(true)).isEmpty();
        assertThat(SqlLexer.read("set constraints all deferred").objections(true))
                .isEmpty();
    }

    @Test
    void aStatementWritesUnlessItIsAPlainQuery() {
        assertThat(List.of("select 'delete' from t for update", "with a as (select 1) table a"))
                .noneMatch(sql -> SqlLexer.read(sql).writes());
        assertThat(List.of(
                        "update t set a = 1",
                        "with a as (delete from t returning *) table a",
                        "select 1 into t",
                        "call p()"))
                .allMatch(sql -> SqlLexer.read(sql).writes());
    }
}
