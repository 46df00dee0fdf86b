package dev.lockstep.it.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Rest;
import java.util.List;

/** The transaction manager's log, since this was made. A record that stays there is warned of at every scan. */
final class TransactionLog {
    private final Rest rest;
    private final List<Object> before;

    TransactionLog(Rest rest) {
        this.rest = rest;
        rest.deploy("""
                workflow: transaction-log
                vars: {records: null}
                steps:
                  - {call: readTransactionLog, into: records}
                """);
        before = records();
    }

    void assertCleared() {
        Await.eventually(() -> assertThat(records()).isSubsetOf(before));
    }

    private List<Object> records() {
        return rest.awaitStatus(rest.start("transaction-log").id(), "completed").list("variables.records");
    }
}
