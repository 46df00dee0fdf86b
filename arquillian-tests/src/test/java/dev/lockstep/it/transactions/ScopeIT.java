package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import dev.lockstep.it.harness.Await;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

/** The options of a transaction, and what can be done to an instance that is in one. */
class ScopeIT extends StoryTest {
    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jar("scope-probes", Probes.class, Gate.class);
    }

    @Test
    void aTimeoutInterruptsWhateverIsBlockedAndRollsAllBack() throws SQLException {
        Story story = story("timeout").deploy("""
                input: {blocker: string, gate: string}
                vars: {caught: null}
                steps:
                  - delay: 1ms
                  - try:
                      - transaction:
                          - sql: insert into NAME values ('early')
                          - {sql: insert into NAME values ('early'), datasource: second}
                          - {send: NAME, body: early}
                          - switch: ${blocker}
                            cases:
                              - {is: sql, steps: [{sql: select pg_sleep(600)}]}
                              - {is: second, steps: [{sql: select pg_sleep(600), datasource: second}]}
                              - {is: lock, steps: [{sql: select id from NAME_held for update}]}
                              - is: beanSql
                                steps: [{call: askDatabase, with: {datasource: second, query: select pg_sleep(600)}}]
                              - is: beanLock
                                steps:
                                  - call: askDatabase
                                    with: {datasource: Lockstep, query: select id from NAME_held for update}
                              - {is: beanSleep, steps: [{call: passGate, with: {path: "${gate}"}}]}
                        timeout: 2s
                    catch:
                      - {as: error, steps: [{set: {caught: "${error.type}"}}]}
                """);
        db.execute(story.named("CREATE TABLE NAME_held AS SELECT 1 AS id"));
        try (Connection holder = db.connect();
                var statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute(story.named("SELECT FROM NAME_held FOR UPDATE"));
            var instances = new HashMap<String, String>();
            for (String blocker : List.of("sql", "second", "lock", "beanSql", "beanLock", "beanSleep")) {
                instances.put(
                        blocker,
                        story.launch(
                                Map.of("blocker", blocker, "gate", Gate.closed().path())));
            }

            // Less than the lock timeout, which would end two of the waits as well.
            Await.within(
                    Duration.ofSeconds(9),
                    () -> instances.forEach((blocker, id) -> {
                        Answer instance = rest.instance(id);
                        assertThat(instance.text("variables.caught"))
                                .as("%s: %s", blocker, instance.body())
                                .isEqualTo("transaction.timeout");
                    }));
        }
        story.assertEverywhere();
        String sleeping = "pg_stat_activity WHERE wait_event = 'PgSleep'";
        assertThat(db.count(sleeping) + second.count(sleeping)).isZero();
    }

    @Test
    void anIsolationLevelHoldsOnBothDatabasesForBeansTooAndEndsWithItsTransaction() {
        var levels = Map.of(
                "readCommitted", "read committed", "repeatableRead", "repeatable read", "serializable", "serializable");
        String questions = """
                - call: askDatabase
                  with: {datasource: second, query: show transaction_isolation}
                  into: a
                - call: askDatabase
                  with: {datasource: Lockstep, query: show transaction_isolation}
                  into: b
                - {sql: "select current_setting('transaction_isolation') as level", into: c}
                - {sql: "select current_setting('transaction_isolation') as level", into: d, datasource: second}
                - log: ${a}, ${b}, ${c.rows[0].level}, ${d.rows[0].level}
                """;
        levels.forEach((option, level) -> {
            Story story = story("isolation").deploy("""
                    vars: {a: null, b: null, c: null, d: null}
                    steps:
                      - isolation: %s
                        transaction:
                    %s
                      - transaction:
                    %s
                    """.formatted(option, questions.indent(6), questions.indent(6)));

            String id = story.completed(story.start()).id();

            assertThat(rest.logs(id)).containsExactly(fourTimes(level), fourTimes("read committed"));
        });
    }

    @Test
    void aCancelDuringATransactionIsAcceptedAndTakesEffectAfterTheCommit() {
        Story story = story("cancelled");
        String id = orderDuringTransaction(story, "cancel");

        rest.awaitStatus(id, "cancelled");

        assertThat(story.rows()).containsExactly("inside");
        assertThat(rest.logs(id)).containsExactly("undone");
    }

    @Test
    void aSuspendDuringATransactionIsAcceptedAndTakesEffectAfterTheCommit() {
        Story story = story("suspended");
        String id = orderDuringTransaction(story, "suspend");

        rest.awaitStatus(id, "suspended");
        assertThat(story.rows()).containsExactly("inside");

        rest.post("/api/instances/" + id + "/resume").expect(200);
        story.completed(id);
        assertThat(story.rows()).containsExactly("inside", "after");
    }

    private String orderDuringTransaction(Story story, String order) {
        Gate gate = Gate.closed();
        String id = story.deploy("""
                input: {gate: string}
                steps:
                  - delay: 1ms
                  - transaction:
                      - sql: insert into NAME values ('inside')
                      - {call: passGate, with: {path: "${gate}"}}
                    undo:
                      - log: undone
                  - sql: insert into NAME values ('after')
                """).launch(Map.of("gate", gate.path()));
        Story.awaitArrivals(gate, 1);
        try {
            rest.post("/api/instances/" + id + "/" + order).expect(202);
            assertThat(story.rows()).isEmpty();
        } finally {
            gate.open();
        }
        return id;
    }

    private static String fourTimes(String level) {
        return String.join(", ", level, level, level, level);
    }
}
