package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Unchecked;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Callers that come together share a commit, and nothing else shows it. */
class GroupCommitIT extends EngineTest {

    private static final int CROWD = 24;
    private static final String TWO_CALLS = """
            input: {n: int}
            labels: {odd: '${n % 2}', quoted: 'a "b" \\ {c}, NULL'}
            steps:
              - {create: TABLE, values: {n: '${n}', step: 1}}
              - receive: go
              - {create: TABLE, values: {n: '${n}', step: 2}}
              - receive: never
            """;

    private final String table = unique("shared");
    private final AtomicInteger numbers = new AtomicInteger();

    @BeforeEach
    void makeTable() {
        // Long enough for callers to meet, and short enough for sharing to be worth it.
        beforeEachRow("PERFORM pg_sleep(0.001);");
        sql("""
                CREATE TABLE TABLE_ (
                    n int CHECK (n >= 0), step int, round xid8 DEFAULT pg_current_xact_id(), CHECK (TABLE__row(n, step)))
                """);
    }

    @Test
    void startsAndMessagesShareCommitsAndEachCallerGetsItsOwnAnswer() {
        String flow = define(TWO_CALLS);

        eventually(() -> {
            together(CROWD, ignored -> startAndSend(flow));
            assertThat(sharedRounds(1)).isPositive();
            assertThat(sharedRounds(2)).isPositive();
        });

        assertEachStepOnce(2);
        assertThat(db.column("SELECT DISTINCT labels[2] FROM lockstep.instance WHERE workflow = ?", flow))
                .containsExactly("quoted:a \"b\" \\ {c}, NULL");
    }

    @Test
    void theTransactionsOfOneInstanceShareCommitsWithOthersButNeverWithEachOther() {
        String flow = define("""
                input: {n: int}
                steps:
                  - forEach: [1, 2, 3]
                    steps:
                      - transaction: [{create: TABLE, values: {n: '${n}', step: '${item}'}}]
                """);

        eventually(() -> {
            together(
                    CROWD,
                    ignored -> rest.awaitStatus(
                            rest.start(flow, Map.of("n", numbers.incrementAndGet()))
                                    .id(),
                            "completed"));
            assertThat(sharedRounds(3)).isPositive();
        });

        assertEachStepOnce(3);
        assertThat(db.count("(SELECT FROM " + table + " GROUP BY n, round HAVING count(*) > 1) merged"))
                .isZero();
    }

    @Test
    void aRepeatARefusalAndAFailureInACrowdAreEachAnsweredAsIfAlone() throws Exception {
        String flow = define(TWO_CALLS);

        List<Answer> answers = together(
                120,
                i -> start(
                        flow,
                        switch (i % 4) {
                            case 0 -> Map.of("key", "same", "input", Map.of("n", 0));
                            case 1 -> Map.of("input", Map.of("n", "text"));
                            default -> Map.of("key", "k" + i, "input", Map.of("n", i == 102 ? -1 : i));
                        }));

        assertThat(answers.stream().filter(answer -> answer.status() == 200)).hasSize(29);
        assertThat(answers.stream().filter(answer -> answer.status() == 422)).hasSize(30);
        assertThat(answers.stream().filter(answer -> answer.status() == 201)).hasSize(61);
        Answer faulted = rest.awaitStatus(answers.get(102).id(), "faulted");
        assertThat(faulted.text("error.type")).isEqualTo("data.constraint");
        assertThat(faulted.text("error.step")).isNotEmpty();
        eventually(() ->
                assertThat(db.column("SELECT n FROM " + table)).hasSize(60).doesNotHaveDuplicates());
    }

    @Test
    void aSignalFindsTheKeyOfAnInstanceThatStartsInTheSameCommit() throws Exception {
        String flow = unique("pairs");
        rest.deploy("""
                workflow: %s
                input: {n: int}
                key: ${n}
                steps:
                  - {create: %s, values: {n: '${n}', step: 1}}
                  - {signal: hello, workflow: %s, key: '${n %% 2 == 0 ? n + 1 : n - 1}'}
                  - receive: hello
                """.formatted(flow, table, flow));

        for (Answer started : together(100, n -> rest.start(flow, Map.of("n", n)))) {
            rest.awaitStatus(started.id(), "completed");
        }
    }

    @Test
    void aCallerWhoMeetsALockedRowHoldsUpNoOther() throws Exception {
        String flow = define(TWO_CALLS);
        beforeEachRow("IF new_n = 0 THEN PERFORM pg_advisory_xact_lock(hashtext('TABLE_')); END IF;");
        CompletableFuture<Answer> blocked = new CompletableFuture<>();
        try (Connection holder = db.connect();
                var lock = holder.createStatement()) {
            lock.execute("SELECT pg_advisory_lock(hashtext('" + table + "'))");

            together(
                    60,
                    i -> i == 30 ? blocked.completeAsync(() -> rest.start(flow, Map.of("n", 0))) : startAndSend(flow));

            assertThat(db.count(table + " WHERE n = 0")).isZero();
            assertEachStepOnce(2);
        }
        rest.awaitStatus(blocked.join().id(), "waiting");
        eventually(() -> assertThat(db.count(table + " WHERE n = 0")).isOne());
    }

    @Test
    void aSharedCommitThatGoesUnansweredTakesEffectOnceForEachCaller() {
        String flow = define(TWO_CALLS);
        sql("CREATE SEQUENCE TABLE__stalls");
        db.withAbsentStandby(() -> {
            for (int step : List.of(1, 2)) {
                sql("ALTER SEQUENCE TABLE__stalls RESTART");
                beforeEachRow("""
                        PERFORM pg_sleep(0.001);
                        IF new_step = %d AND EXISTS (SELECT FROM TABLE_ WHERE round = pg_current_xact_id()) THEN
                            IF nextval('TABLE__stalls') = 1 THEN SET LOCAL synchronous_commit = on; END IF;
                        END IF;""".formatted(step));
                cutOffOneCommit(flow);
            }
        });

        eventually(() -> assertEachStepOnce(2));
        assertThat(db.count("lockstep.instance WHERE workflow = ? AND unread = 0", flow))
                .isEqualTo(numbers.get());
    }

    private void cutOffOneCommit(String flow) {
        var cut = CompletableFuture.runAsync(() -> eventually(() -> assertThat(db.column(
                        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"))
                .hasSize(1)));
        while (!cut.isDone()) {
            Unchecked.run(() -> together(CROWD, ignored -> startAndSend(flow)));
        }
        cut.join();
    }

    private Answer startAndSend(String flow) {
        int n = numbers.incrementAndGet();
        Answer started =
                start(flow, Map.of("key", "k" + n, "input", Map.of("n", n))).expect(201);
        assertThat(started.text("key")).isEqualTo("k" + n);
        Answer sent =
                send(Map.of("workflow", flow, "key", "k" + n, "name", "go")).expect(200, 202);
        assertThat(sent.text(sent.status() == 200 ? "id" : "instanceId")).isEqualTo(started.id());
        return sent;
    }

    private void assertEachStepOnce(int steps) {
        eventually(() -> assertThat(db.column("SELECT (n, step)::text FROM " + table))
                .hasSize(steps * numbers.get())
                .doesNotHaveDuplicates());
    }

    private long sharedRounds(int step) {
        return db.count("(SELECT FROM " + table + " WHERE step = ? GROUP BY round HAVING count(*) > 1) shared", step);
    }

    private String define(String definition) {
        return deploy(definition.replace("TABLE", table));
    }

    /** As a check, since a table with a trigger shares no commit once another test has made a deferred constraint. */
    private void beforeEachRow(String statements) {
        sql(
                "CREATE OR REPLACE FUNCTION TABLE__row(new_n int, new_step int) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN "
                        + statements + " RETURN true; END $$");
    }

    private void sql(String statement) {
        db.execute(statement.replace("TABLE_", table));
    }
}
