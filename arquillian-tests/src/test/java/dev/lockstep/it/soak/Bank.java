package dev.lockstep.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.awaitility.core.ConditionTimeoutException;

/** The bank-transfer example on a server, and the audit of its books. */
record Bank(Site site, Server server, Db savings) {
    static final int ACCOUNTS = 50_000;
    static final BigDecimal OPENING_BALANCE = BigDecimal.valueOf(1_000_000);
    static final String DONE = "transfers.done";
    static final String REFUSED = "transfers.refused";

    private static final Path EXAMPLE = Path.of("../examples/bank-transfer");
    private static final int MOST_COMPLAINTS = 10;

    Bank(Site site) {
        this(site, site.nodes.get(0), site.savings.db());
    }

    void open() throws IOException {
        for (Db db : List.of(server.db(), savings)) {
            db.execute(Files.readString(EXAMPLE.resolve("schema.sql")));
            db.execute("DELETE FROM account");
            db.execute("INSERT INTO account SELECT generate_series(1, ?), ?", ACCOUNTS, OPENING_BALANCE);
        }
        server.rest().deploy(Files.readString(EXAMPLE.resolve("transfer.yaml")));
        server.rest().deploy(IOUtils.resourceToString("/soak/transfer-shared.yaml", StandardCharsets.UTF_8));
        Await.eventually(() -> site.depth(DONE));
    }

    /** Asked in the order in which work flows, so that none slips between two questions. */
    boolean isQuiet() {
        return site.depth(Jms.INBOX) == 0
                && server.db().prepared().isEmpty()
                && server.db().count("lockstep.instance WHERE status IN ('running', 'waiting')") == 0
                && server.db().prepared().isEmpty()
                && savings.prepared().isEmpty()
                && site.depth(DONE) == 0
                && site.depth(REFUSED) == 0;
    }

    long completed() {
        return server.db().count("lockstep.instance WHERE status = 'completed'");
    }

    /** Turns that were committed together with another instance's. */
    long sharedTurns() {
        return server.db()
                .count(
                        "(SELECT count(*) OVER (PARTITION BY round_id) AS turns FROM lockstep.history) r WHERE turns > 1");
    }

    List<String> audit(Ledger ledger) {
        List<Transfer> receipted = ledger.receipted();
        List<Transfer> booked =
                receipted.stream().filter(each -> !each.overdraws()).toList();
        var complaints = new ArrayList<String>();
        complaints.addAll(compare(
                "checking",
                server.db(),
                booked,
                t -> entry(t.checking(), t.amount().negate())));
        complaints.addAll(compare("savings", savings, booked, t -> entry(t.savings(), t.amount())));

        BigDecimal total = total(server.db()).add(total(savings));
        if (total.compareTo(OPENING_BALANCE.multiply(BigDecimal.valueOf(2L * ACCOUNTS))) != 0) {
            complaints.add("The total has changed, to " + total + ".");
        }
        long completed = completed();
        if (completed != receipted.size()) {
            complaints.add("%d instances completed, for %d receipts.".formatted(completed, receipted.size()));
        }
        for (Object id : server.db().column("SELECT id FROM lockstep.instance WHERE status <> 'completed' LIMIT 5")) {
            complaints.add("An instance did not complete: "
                    + server.rest().instance(id.toString()).body());
        }
        for (Object reason : server.db().column("SELECT DISTINCT reason FROM lockstep.dead_letter LIMIT 5")) {
            complaints.add("There is a dead letter: " + reason);
        }
        if (site.depth("DLQ") > 0) {
            complaints.add("The broker has given messages up.");
        }
        long waiting = site.depth(Jms.INBOX);
        if (waiting > 0) {
            complaints.add("The inbox still has %d orders.".formatted(waiting));
        }
        try {
            Await.eventually(() -> assertThat(loggedDecisions()).isZero());
        } catch (ConditionTimeoutException forEver) {
            complaints.add("Recovery leaves %d records in the transaction logs.".formatted(loggedDecisions()));
        }
        var doctor = server.lockstep("doctor");
        if (doctor.exit() != 0) {
            complaints.add("The doctor says: " + doctor.output());
        }
        return complaints;
    }

    /** Only with an outside broker are the logs in the database. */
    private long loggedDecisions() {
        return server.db().column("SELECT tablename FROM pg_tables WHERE tablename LIKE 'log%jbosststxtable'").stream()
                .mapToLong(log -> server.db().count("lockstep_farm." + log + " WHERE typename LIKE '%/AtomicAction'"))
                .sum();
    }

    static List<String> firstFew(List<String> complaints) {
        return complaints.size() <= MOST_COMPLAINTS
                ? complaints
                : Stream.concat(
                                complaints.stream().limit(MOST_COMPLAINTS),
                                Stream.of("And %d more.".formatted(complaints.size() - MOST_COMPLAINTS)))
                        .toList();
    }

    private static List<String> compare(String book, Db db, List<Transfer> booked, Function<Transfer, String> entry) {
        var found = new HashMap<Object, Object>();
        for (Map<String, Object> row : db.rows(
                "SELECT reference, string_agg(account || ': ' || amount, ', ') AS entries FROM entry GROUP BY 1")) {
            found.put(row.get("reference"), row.get("entries"));
        }
        var complaints = new ArrayList<String>();
        for (Transfer transfer : booked) {
            Object entries = found.remove(String.valueOf(transfer.number()));
            if (!entry.apply(transfer).equals(entries)) {
                complaints.add("%s is booked in %s as %s.".formatted(transfer, book, entries));
            }
        }
        found.keySet().forEach(stray -> complaints.add("Transfer %s must not be in %s.".formatted(stray, book)));
        long wrong = db.count("""
                account LEFT JOIN (SELECT account AS id, sum(amount) FROM entry GROUP BY 1) booked USING (id)
                WHERE balance <> ? + coalesce(sum, 0)""", OPENING_BALANCE);
        if (wrong > 0) {
            complaints.add("%d balances in %s differ from their entries.".formatted(wrong, book));
        }
        return firstFew(complaints);
    }

    private static String entry(long account, BigDecimal amount) {
        return account + ": " + amount.setScale(2);
    }

    private static BigDecimal total(Db db) {
        return (BigDecimal) db.value("SELECT sum(balance) FROM account");
    }
}
