package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagesIT extends EngineTest {
    private static final String BY_CONTENT = """
            input: {invoice: string}
            vars: {m: null}
            steps:
              - receive: paid
                correlation: ${invoice}
                into: m
            output:
              m: ${m}
            """;

    @Test
    void aDeepInboxIsTakenOldestFirstPastMessagesOfOtherNames() {
        String id = rest.start(deploy("""
                        vars: {m: null}
                        steps:
                          - receive: open
                          - forEach: ${lists.range(150)}
                            steps: [{receive: item, into: m}, {log: "${m}"}]
                          - receive: never
                        """)).id();
        for (int n = 0; n < 150; n++) {
            rest.message(id, n % 50 == 0 ? "other" : "noise", n).expect(202);
            rest.message(id, "item", n).expect(202);
        }

        rest.message(id, "open", 1).expect(200);

        eventually(() -> assertThat(rest.logs(id))
                .isEqualTo(IntStream.range(0, 150).mapToObj(String::valueOf).toList()));
    }

    @Test
    void anIdCountsOnceForItsInstanceHoweverItIsAddressedAndNotForAnother() throws Exception {
        String name = deploy("steps: [{receive: go}, {log: one}, {receive: go}, {log: two}]");
        send(Map.of("name", "go", "workflow", name, "key", "a", "id", "1")).expect(202);
        String a = start(name, Map.of("key", "a")).id();
        String b = start(name, Map.of("key", "b")).id();

        together(
                12,
                n -> send(Map.of("name", "go", "instance", n % 2 == 0 ? a : b, "id", "1"))
                        .expect(200, 202));

        assertThat(rest.logs(a)).containsExactly("one");
        assertThat(rest.logs(b)).containsExactly("one");
        send(Map.of("name", "go", "instance", a, "id", "2")).expect(200);
        send(Map.of("name", "go", "instance", a, "id", "2")).expect(200);
        send(Map.of("name", "go", "instance", a, "id", "3")).expect(409);
    }

    @Test
    void aMessageAndItsStartNeverMissEachOther() throws Exception {
        String byKey = deploy("steps: [{receive: go}]");
        String byContent = deploy(BY_CONTENT);

        together(400, n -> switch (n % 4) {
            case 0 -> start(byKey, Map.of("key", "k" + n / 4)).expect(201);
            case 1 ->
                send(Map.of("name", "go", "workflow", byKey, "key", "k" + n / 4))
                        .expect(200, 202);
            case 2 -> rest.start(byContent, Map.of("invoice", byContent + n / 4));
            default ->
                send(Map.of("name", "paid", "correlation", byContent + n / 4)).expect(200, 202);
        });

        for (String name : List.of(byKey, byContent)) {
            eventually(() -> assertThat(rest.all("/api/instances?status=completed&workflow=" + name))
                    .hasSize(100));
        }
    }

    @Test
    void aMessageByContentGoesToTheOldestWaiterOfTheWorkflowNamed() {
        String invoice = unique("invoice");
        String other =
                rest.start(deploy(BY_CONTENT), Map.of("invoice", invoice)).id();
        String name = deploy(BY_CONTENT);
        String first = rest.start(name, Map.of("invoice", invoice)).id();
        rest.start(name, Map.of("invoice", invoice));

        assertThat(send(Map.of("name", "paid", "correlation", invoice, "workflow", name))
                        .expect(200)
                        .id())
                .isEqualTo(first);
        assertThat(send(Map.of("name", "paid", "correlation", invoice))
                        .expect(200)
                        .id())
                .isEqualTo(other);
    }

    @Test
    void aMessageByContentThatItsWaiterNeverTakesGoesToTheNext() {
        String invoice = unique("invoice");
        String name = deploy(BY_CONTENT);
        String first = rest.start(name, Map.of("invoice", invoice)).id();
        String next = rest.start(name, Map.of("invoice", invoice)).id();
        control(first, "suspend", Map.of()).expect(200);
        send(Map.of("name", "paid", "correlation", invoice, "body", "once")).expect(202);

        control(first, "terminate", Map.of()).expect(200);

        assertThat(rest.awaitStatus(next, "completed").text("output.m")).isEqualTo("once");
    }

    @Test
    void aWaiterThatCannotRunHoldsOnlyOneMessageByContent() {
        String invoice = unique("invoice");
        String name = deploy(BY_CONTENT);
        control(rest.start(name, Map.of("invoice", invoice)).id(), "suspend", Map.of());
        send(Map.of("name", "paid", "correlation", invoice, "body", "first")).expect(202);
        send(Map.of("name", "paid", "correlation", invoice, "body", "second")).expect(202);

        assertThat(rest.start(name, Map.of("invoice", invoice)).text("output.m"))
                .isEqualTo("second");
    }

    @Test
    void aSignalFromASnapshotFindsAWaiterThatCameSince() {
        String invoice = unique("invoice");
        String waiter = deploy(BY_CONTENT);
        rest.start(deploy("""
                steps:
                  - delay: 50ms
                  - transaction:
                      - sql: select pg_sleep(1.5) as %1$s
                      - {signal: paid, correlation: %1$s, body: late}
                    isolation: repeatableRead
                """.formatted(invoice)));
        eventually(() -> assertThat(db.count("pg_stat_activity where query like ?", "select pg_sleep%" + invoice))
                .isOne());

        String id = rest.start(waiter, Map.of("invoice", invoice)).id();

        assertThat(rest.awaitStatus(id, "completed").text("output.m")).isEqualTo("late");
    }

    @Test
    void messagesThatKeepComingDoNotKeepAStepsErrorAway() {
        String id = rest.start(deploy("""
                        steps:
                          - delay: 50ms
                          - {transaction: [{sql: select pg_sleep(20)}], timeout: 500ms}
                        """)).id();

        // Each waits for the lock, and so gets it between the rollback and the error's delivery.
        eventually(() -> {
            together(4, n -> rest.message(id, "noise", n));
            assertThat(rest.instance(id).text("error.type")).isEqualTo("transaction.timeout");
        });
    }

    @Test
    void theIdOfAnEarlyMessageIsForgottenOnlyIfItsInstanceNeverComes() {
        String name = deploy("steps: [{receive: go}, {receive: go}]");
        String expiring = "lockstep.message_id where expires_at between now() and now() + interval '25 hours'";
        long before = db.count(expiring);

        send(Map.of("name", "go", "workflow", name, "key", "k", "id", "m1")).expect(202);
        assertThat(db.count(expiring)).isEqualTo(before + 1);

        start(name, Map.of("key", "k"));
        assertThat(db.count(expiring)).isEqualTo(before);
    }

    @Test
    void theEarliestEventWinsAPickHoweverLateTheEngineIs() throws Exception {
        String name = deploy("""
                steps:
                  - pick:
                      - {receive: go, steps: [{log: message}]}
                      - {delay: 2s, steps: [{log: timer}]}
                """);
        String early = rest.start(name).id();
        control(early, "suspend", Map.of());
        rest.message(early, "go", "in time");
        String late = rest.start(name).id();
        control(late, "suspend", Map.of());
        Thread.sleep(2100);
        rest.message(late, "go", "too late");

        control(early, "resume", Map.of());
        control(late, "resume", Map.of());

        assertThat(rest.logs(early)).containsExactly("message");
        assertThat(rest.logs(late)).containsExactly("timer");
        assertThat(deadLettersMentioning(late)).singleElement().hasFieldOrPropertyWithValue("body", "\"too late\"");
    }

    @Test
    void aMessageWhoseInstanceNeverComesIsADeadLetterThatCanBeReplayed() {
        String name = deploy("vars: {m: null}\nsteps: [{receive: go, into: m}]");
        send(Map.of("name", "go", "workflow", name, "key", name + "_key", "id", "m1", "body", Map.of("n", 1)))
                .expect(202);
        db.execute("update lockstep.message set expires_at = now() where workflow = ?", name);
        eventually(() -> assertThat(deadLettersMentioning(name + "_key")).hasSize(1));
        Object letter = deadLettersMentioning(name + "_key").get(0).get("id");
        String id = start(name, Map.of("key", name + "_key")).id();

        rest.post("/api/dead-letters/" + letter + "/replay").expect(200);

        assertThat(rest.awaitStatus(id, "completed").at("variables.m.n")).isEqualTo(1L);
    }

    @Test
    void aMessageIsTakenOnceThoughTheStepAfterItFails() {
        String id = rest.start(deploy("steps: [{receive: go}, {log: taken}, {sql: select 1 / 0}]"))
                .id();

        Answer answer = rest.message(id, "go", 1).expect(200);

        assertThat(answer.text("error.type")).isEqualTo("data.failed");
        assertThat(rest.logs(id)).containsExactly("taken");
    }

    @Test
    void signalsArriveInOrderAndNotAtAllFromATransactionThatRolledBack() {
        String listener = deploy("""
                vars: {m: null}
                steps:
                  - forEach: [1, 2, 3]
                    steps: [{receive: note, into: m}, {log: "${m}"}]
                """);
        String id = start(listener, Map.of("key", "k")).id();

        rest.start(deploy("""
                steps:
                  - try:
                      - transaction:
                          - {signal: note, workflow: %1$s, key: k, body: lost}
                          - throw: no
                    catch: [{steps: [{log: caught}]}]
                  - forEach: [a, b, c]
                    steps: [{signal: note, workflow: %1$s, key: k, body: "${item}"}]
                """.formatted(listener)));

        rest.awaitStatus(id, "completed");
        assertThat(rest.logs(id)).containsExactly("a", "b", "c");
    }

    @Test
    void twoInstancesThatSignalEachOtherNeverBlock() {
        String name = unique("ping_pong");
        rest.deploy("""
                workflow: %1$s
                input: {peer: string}
                steps:
                  - forEach: ${lists.range(30)}
                    steps:
                      - signal: ball
                        workflow: %1$s
                        key: ${peer}
                      - receive: ball
                """.formatted(name));

        String a = start(name, Map.of("key", "a", "input", Map.of("peer", "b"))).id();
        String b = start(name, Map.of("key", "b", "input", Map.of("peer", "a"))).id();

        rest.awaitStatus(a, "completed");
        rest.awaitStatus(b, "completed");
        assertThat(deadLettersMentioning(a)).isEmpty();
    }
}
