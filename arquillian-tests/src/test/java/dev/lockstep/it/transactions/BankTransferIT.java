package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.ServerTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BankTransferIT extends ServerTest {
    private static final Path EXAMPLE = Path.of("../examples/bank-transfer");

    @Test
    void theExampleMovesMoneyOnceAndAnOverdraftChangesNeitherDatabase() throws IOException {
        for (Db each : List.of(db, second)) {
            each.execute(example("schema.sql"));
        }
        rest.deploy(example("transfer.yaml").replace("datasource: savings", "datasource: second"));

        transfer("t1", "25.50", 201);
        transfer("t1", "25.50", 200);
        transfer("t2", "-500", 201);

        assertThat(db.value("SELECT balance FROM transfer_account WHERE id = 1"))
                .hasToString("74.50");
        assertThat(second.value("SELECT balance FROM transfer_account WHERE id = 1"))
                .hasToString("125.50");
        assertThat(jms.browse("transfers.done")).containsExactly("t1");
        assertThat(jms.browse("transfers.refused")).containsExactly("t2");
    }

    @Test
    void theSqlCommandMakesAnotherDatabaseAndWorksInIt() {
        String name = unique("sibling");

        assertThat(server.lockstep("sql", "create database " + name).output()).isEqualTo("done");

        assertThat(server.lockstep("sql", "select current_database()", "--database", name)
                        .output())
                .contains(name);
    }

    /** Other examples have tables of these names too. */
    private static String example(String file) throws IOException {
        return Files.readString(EXAMPLE.resolve(file))
                .replaceAll("\\b(table|into|update|references) (account|entry)\\b", "$1 transfer_$2");
    }

    private void transfer(String reference, String amount, int status) {
        var input = Map.of("reference", reference, "checking", 1, "savings", 1, "amount", new BigDecimal(amount));
        String id = rest.post("/api/workflows/transfer/instances", Map.of("key", reference, "input", input))
                .expect(status)
                .id();
        rest.awaitStatus(id, "completed");
    }
}
