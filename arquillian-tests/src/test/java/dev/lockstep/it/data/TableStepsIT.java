package dev.lockstep.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableStepsIT extends DataTest {

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allFiveStepsWorkOnARealSchema(boolean further) {
        (further ? second : db).execute(named("""
                create schema "NAME Sales"; create type "NAME Sales".state as enum ('new', 'paid');
                create table "NAME Sales"."OrderLine" (
                  "Order" uuid, line int, price numeric(9, 2), tax numeric generated always as (price * 0.2) stored,
                  state "NAME Sales".state, due date, at timestamptz, local timestamp default now(), extra jsonb,
                  tags text[], scan bytea, primary key ("Order", line));
                create view NAME as select line, state from "NAME Sales"."OrderLine\""""));
        deploy("""
                vars:
                  id: {Order: 0b0e1c6e-6f0a-4c55-9d3c-0a8f6f1e2d3c, line: 1}
                  made: null
                  changed: null
                  found: null
                  gone: 0
                steps:
                  - create: NAME Sales.OrderLine
                    values: {Order: "${id.Order}", line: 1, price: 19.99, state: new, due: 2030-01-31,
                             at: "2030-01-31T10:00:00+01:00", extra: {a: [0.10]}, tags: ["it's", "a,b"], scan: AP8Q}
                    into: made
                    #datasource
                  - update: NAME Sales.OrderLine
                    key: ${id}
                    values: {state: paid, price: "${made.price * 3}"}
                    expect: {state: new, local: "${made.local}"}
                    into: changed
                    #datasource
                  - find: NAME
                    where: {state: {in: [paid]}}
                    into: found
                    #datasource
                  - delete: NAME Sales.OrderLine
                    key: ${id}
                    #datasource
                  - get: NAME
                    key: {line: 1}
                    into: gone
                    #datasource
                output:
                  fresh: ${made.local > now() - duration('1m') && made.local <= now()}
                """.replace("#datasource", further ? "datasource: second" : ""));

        Answer done = run(Map.of(), "completed");

        assertThat(done.map("variables.changed"))
                .containsEntry("price", new BigDecimal("59.97"))
                .containsEntry("tax", new BigDecimal("11.994"))
                .containsEntry("due", "2030-01-31")
                .containsEntry("at", "2030-01-31T09:00:00Z")
                .containsEntry("extra", Map.of("a", List.of(new BigDecimal("0.10"))))
                .containsEntry("tags", List.of("it's", "a,b"))
                .containsEntry("scan", "AP8Q");
        assertThat(done.list("variables.found")).containsExactly(Map.of("line", 1L, "state", "paid"));
        assertThat(done.map("variables")).containsEntry("gone", null);
        assertThat(done.at("output.fresh")).isEqualTo(true);
    }

    @Test
    void readingComputingAndWritingAcrossTwoDatabasesLosesNoUpdate() {
        String account =
                named("create table NAME (id int primary key, balance numeric); insert into NAME values (1, 0)");
        db.execute(account);
        second.execute(account);
        deploy("""
                steps:
                  - transaction:
                      - {get: NAME, key: 1, into: from}
                      - {get: NAME, key: 1, into: to, datasource: second}
                      - {update: NAME, key: 1, values: {balance: "${from.balance - 0.10}"}}
                      - {update: NAME, key: 1, values: {balance: "${to.balance + 0.10}"}, datasource: second}
                    vars: {from: null, to: null}
                """);

        IntStream.range(0, 40).parallel().forEach(n -> rest.start(name));

        awaitInstances("completed", 40);
        assertThat(column(db, "select balance from NAME")).containsExactly(new BigDecimal("-4.00"));
        assertThat(column(second, "select balance from NAME")).containsExactly(new BigDecimal("4.00"));
    }

    @Test
    void aTableThatChangesGivesAClearErrorAndARetryWorksOnceItIsMended() {
        sql("create table NAME (id serial primary key, n int)");
        deploy("""
                input: {n: any}
                vars: {row: null}
                steps: [{create: NAME, values: {n: "${n}"}, into: row}]
                """);
        IntStream.range(0, 8).forEach(n -> run(Map.of("n", n), "completed"));

        sql("alter table NAME alter n type text, add more int default 5");
        assertThat(run(Map.of("n", "text"), "completed").map("variables.row"))
                .containsEntry("n", "text")
                .containsEntry("more", 5L);

        sql("alter table NAME rename n to nn");
        Answer faulted = run(Map.of("n", "again"), "faulted");
        assertThat(faulted.text("error.type")).isEqualTo("data.failed");
        assertThat(faulted.text("error.message")).contains("has no column 'n'", "has changed");

        sql("alter table NAME rename nn to n");
        rest.post("/api/instances/" + faulted.id() + "/retry", Map.of()).expect(200);
        assertThat(rest.awaitStatus(faulted.id(), "completed").at("variables.row.n"))
                .isEqualTo("again");
    }

    @Test
    void aNeighboursRowDoesNotMakeADeferredConstraintHold() {
        sql("create table NAME (id int primary key, other int references NAME deferrable initially deferred)");
        sql("create table NAME_go (id int)");
        deploy("""
                triggers: [{created: NAME_go, input: {id: "${row.id}"}}]
                input: {id: int}
                steps: [{create: NAME, values: {id: "${id}", other: "${3 - id}"}}]
                """);

        sql("insert into NAME_go values (1), (2)");

        awaitInstances("faulted", 2);
        assertThat(db.count(name)).isZero();
    }

    @Test
    void isolationAndTimeoutReachAFurtherDatasourceAndStayNoLonger() {
        deploy("""
                vars: {inside: null, after: null}
                steps:
                  - transaction:
                      - {sql: select 1, datasource: second}
                      - {sql: show transaction_isolation, datasource: second, into: inside}
                    isolation: serializable
                  - {sql: show transaction_isolation, datasource: second, into: after}
                  - transaction: [{sql: select pg_sleep(120), datasource: second}]
                    timeout: 200ms
                """);

        Answer faulted = run(Map.of(), "faulted");

        assertThat(faulted.at("variables.inside.rows.0.transaction_isolation")).isEqualTo("serializable");
        assertThat(faulted.at("variables.after.rows.0.transaction_isolation")).isEqualTo("read committed");
        assertThat(faulted.at("error.type")).isEqualTo("transaction.timeout");
    }

    @Test
    void aDeploymentHearsOfEveryProblemAtOnce() {
        sql("create table NAME (id int primary key, colour text)");

        Answer refused = tryDeploy("""
                steps:
                  - {create: NAME, values: {color: red}}
                  - {get: NAME, key: 1, datasource: second}
                  - {get: NAME, key: 1, datasource: secnd}
                  - {log: "${nothing}"}
                """).expect(422);

        assertThat(refused.list("problems")).hasSize(4);
        assertThat(refused.text("problems.0.message")).contains("Did you mean 'colour'?");
        assertThat(refused.text("problems.1.message")).contains("in the datasource 'second'");
        assertThat(refused.text("problems.2.message")).contains("Did you mean 'second'?");
    }
}
