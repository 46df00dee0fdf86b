package dev.lockstep.it.queues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Await;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TransactedIT extends QueueTest {
    /** A sequence is not rolled back, so it counts the attempts. */
    private static final String COUNTED = """
            steps:
              - transaction:
                  - sql: select nextval('NAME_tries')
                  - {send: NAME.out, body: "${n}"}
                  - {sql: "insert into NAME (n) values (:n)", params: {n: "${n}"}}
            """;

    @Test
    void aFailingMessageLeavesNothingHoldsUpNoOtherAndIsADeadLetterAfterTenAttempts() {
        sql("create sequence NAME_tries");
        deploy(TRANSACTED + COUNTED);

        jms.sendAll(in, numbers(-1, 2), Map.of());

        awaitStatuses("completed", "completed", "completed");
        assertThat(letters()).isEmpty();
        Await.within(Duration.ofMinutes(1), () -> assertThat(letters()).hasSize(1));
        Map<String, Object> letter = onlyLetter();
        assertThat((String) letter.get("reason")).contains("10 times", "data.constraint");
        assertThat(tries()).isEqualTo(3 + 10);
        assertThat(jms.browse(out)).containsExactlyInAnyOrder("0", "1", "2");
        assertThat(instances()).hasSize(3);

        sql("alter table NAME drop constraint NAME_n_check");
        rest.post("/api/dead-letters/" + letter.get("id") + "/replay").expect(200);
        eventually(() -> assertThat(rows()).containsExactlyInAnyOrder(-1, 0, 1, 2));
    }

    @Test
    void deadlocksUseUpNoAttempts() {
        sql("""
                create sequence NAME_tries;
                create function NAME_refuse() returns trigger language plpgsql as $$ begin
                    if currval('NAME_tries') <= 10 then raise deadlock_detected; end if;
                    return new;
                end $$;
                create trigger refuse before insert on NAME for each row execute function NAME_refuse()""");
        deploy(TRANSACTED + COUNTED);

        jms.send(in, Map.of("n", 1));

        awaitStatuses("completed");
        assertThat(tries()).isEqualTo(11);
        assertThat(letters()).isEmpty();
    }

    @Test
    void aMessageWaitsForAnAbsentBean() {
        sql("create sequence NAME_tries");
        deploy(TRANSACTED + COUNTED + "      - call: notDeployed");

        jms.send(in, Map.of("n", 1));

        eventually(() -> assertThat(tries()).isGreaterThanOrEqualTo(3));
        assertThat(instances()).isEmpty();
        deploy(TRANSACTED + COUNTED);
        awaitStatuses("completed");
        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aStatedIsolationHoldsForTheTransactionThatReceives() {
        deploy(TRANSACTED + """
                vars: {level: null}
                steps:
                  - transaction:
                      - {sql: "select current_setting('transaction_isolation') as name", into: level}
                      - {sql: "insert into NAME (n) values (:n)", params: {n: "${n}"}}
                    isolation: serializable
                  - log: ${level.rows[0].name}""");

        jms.sendAll(in, numbers(-1, 0), Map.of());

        assertThat(rest.logs(onlyInstance("completed").id())).containsExactly("serializable");
        assertThat(jms.depth(in)).isOne();
        setActive(false);
    }

    @Test
    void aStatedTimeoutInterruptsABlockedStatementAndTheMessageComesAgain() throws SQLException {
        sql("create sequence NAME_tries");
        deploy(TRANSACTED + COUNTED + "    timeout: 500ms");

        try (Connection blocker = db.connect();
                var statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table " + name);
            jms.send(in, Map.of("n", 1));
            // Without the timeout the first try would wait out the lock timeout of 10 seconds.
            Await.within(Duration.ofSeconds(9), () -> assertThat(tries()).isGreaterThanOrEqualTo(3));
            assertThat(instances()).isEmpty();
        }

        awaitStatuses("completed");
        eventually(() -> assertThat(jms.browse(out)).containsExactly("1"));
    }

    @Test
    void anErrorAfterTheFirstTransactionIsTheInstances() {
        deploy(TRANSACTED + WRITE_AND_SEND + "  - sql: select 1 / 0");

        jms.send(in, Map.of("n", 1));

        awaitStatuses("faulted");
        assertThat(rows()).containsExactly(1);
        assertThat(jms.depth(in)).isZero();
    }

    private long tries() {
        return (Long) db.value("select last_value from " + name + "_tries");
    }
}
