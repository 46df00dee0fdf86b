package dev.lockstep.testkit;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.interpreter.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestEngineTest {
    private static final String CLAIM = """
            workflow: claim
            input: {amount: decimal}
            vars: {answer: null}
            steps:
              - log: asked for approval
              - pick:
                  - task: Approve the claim
                    group: managers
                    exclude: [bob]
                    form: {approved: bool}
                    into: answer
                    steps:
                      - call: pay
                        with: {amount: '${amount}', by: '${answer.by}'}
                  - delay: 3d
                    steps:
                      - log: escalated
            """;

    private final TestEngine engine = new TestEngine().group("managers", "ann", "bob");

    @Test
    void anUnansweredApprovalEscalatesOnceEvenAcrossARestart(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("claim.yaml"), "\uFEFF" + CLAIM.replace("\n", "\r\n"));
        var claim = engine.start(file, Map.of("amount", 120));
        engine.advance(ofDays(2));
        engine.restart();
        engine.advance(ofDays(1));

        assertThat(claim.logs()).containsExactly("asked for approval", "escalated");
        assertThat(engine.tasks()).isEmpty();
    }

    @Test
    void onlyThoseNamedMayAnswerATaskAndOnlyOnce() {
        engine.bean("pay", call -> null);
        var task = engine.start(CLAIM, Map.of("amount", 19.99)).task();

        assertThatThrownBy(() -> task.complete("bob", Map.of("approved", true))).hasMessageContaining("excluded");
        assertThatThrownBy(() -> task.complete("eve", Map.of("approved", true))).hasMessageContaining("not for 'eve'");
        assertThatThrownBy(() -> task.complete("ann")).hasMessageContaining("'approved' is required");
        task.complete("ann", Map.of("approved", true));
        assertThatThrownBy(() -> task.complete("ann", Map.of("approved", true))).isInstanceOf(Refused.class);

        assertThat(engine.calls("pay"))
                .extracting(call -> call.with("amount"), call -> call.with("by"))
                .containsExactly(tuple(new BigDecimal("19.99"), "ann"));
    }

    @Test
    void aMissingStubOrOutputFailsTheTestAndSaysWhy() {
        var claim = engine.start(CLAIM, Map.of("amount", 1));

        assertThatThrownBy(claim::output).hasMessageContainingAll("is waiting", "asked for approval");
        assertThatThrownBy(() -> claim.task().complete("ann", Map.of("approved", true)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("engine.bean(\"pay\"");
    }

    @Test
    void aFailedTransactionLeavesNoCallsMessagesOrChildrenThoughItsStubsRanTwice() {
        AtomicInteger runs = new AtomicInteger();
        engine.bean("reserve", call -> runs.incrementAndGet()).sql("update stock", call -> {
            throw new StepFailure("data.constraint", "Not enough");
        });
        engine.deploy("{workflow: audit, steps: [{log: audited}]}");
        var order = engine.start("""
                workflow: order
                steps:
                  - send: out
                    body: before
                  - transaction:
                      - call: reserve
                      - send: out
                        body: inside
                      - run: audit
                        wait: false
                      - sql: UPDATE stock SET n = n - 1
                """);

        assertThat(order.error().type()).isEqualTo("data.constraint");
        assertThat(runs).hasValue(2);
        assertThat(engine.calls("reserve")).isEmpty();
        assertThat(engine.sent("out")).extracting(SentMessage::text).containsExactly("before");
        assertThat(order.children()).isEmpty();

        engine.sql("update stock", call -> 1);
        assertThat(order.retry().status()).isEqualTo(Status.COMPLETED);
        assertThat(engine.sent("out")).extracting(SentMessage::text).containsExactly("before", "inside");
        assertThat(order.children())
                .singleElement()
                .extracting(TestInstance::logs)
                .isEqualTo(List.of("audited"));
    }

    @Test
    void aSlowStubRunsItsTransactionOutOfTime() {
        engine.sql("select", call -> {
            call.takes(ofMinutes(1));
            return List.of();
        });
        var report = engine.start("{workflow: report, steps: [{transaction: [{sql: select 1}], timeout: 5s}]}");

        assertThat(report.error().type()).isEqualTo("transaction.timeout");
        assertThat(engine.now()).isEqualTo(TestEngine.DEFAULT_START.plusSeconds(5));
    }

    @Test
    void aRequestInFlightIsMadeAgainAfterARestartWithTheSameIdempotencyKey() {
        engine.endpoint("bank", call -> {
            call.takes(ofSeconds(5));
            return Map.of("charged", call.body("amount"));
        });
        var charge = engine.start("""
                workflow: charge
                vars: {answer: null}
                steps:
                  - {http: bank, method: POST, path: /charges, body: {amount: 1.50}, into: answer}
                output: {charged: '${answer.body.charged}'}
                """);
        engine.restart();
        engine.advance(ofSeconds(5));

        assertThat(charge.output()).containsEntry("charged", new BigDecimal("1.50"));
        assertThat(engine.requests("bank"))
                .hasSize(2)
                .extracting(HttpCall::idempotencyKey)
                .containsOnly(engine.requests("bank").get(0).idempotencyKey());
    }

    @Test
    void aChargeIsRefundedWhenItsOutcomeIsUnknownButNotWhenItWasDeclined() {
        String charge = """
                workflow: charge
                onError: cancel
                steps:
                  - {http: bank, method: POST, timeout: 10s, undo: [{log: refunded}]}
                """;
        var declined = engine.endpoint("bank", call -> Response.of(402)).start(charge);
        var unanswered = engine.endpoint("bank", call -> {
                    call.takes(ofHours(1));
                    return null;
                })
                .start(charge);
        engine.advance(ofSeconds(10));

        assertThat(declined.error().type()).isEqualTo("http.status.402");
        assertThat(declined.logs()).isEmpty();
        assertThat(unanswered.error().type()).isEqualTo("timeout");
        assertThat(unanswered.logs()).containsExactly("refunded");
    }

    @Test
    void aWorkerAnswersRequestsAndASecondReplyIsADeadLetter() {
        engine.worker("double", request -> (Long) request.body("n") * 2);
        var sum = engine.start("{workflow: sum, vars: {r: null}, steps: [{request: double, body: {n: 21}, into: r}]}");
        engine.sent("double").get(0).reply(0);

        assertThat(sum.variable("r")).isEqualTo(42L);
        assertThat(engine.deadLetters()).extracting(DeadLetter::body).containsExactly(0L);
    }

    @Test
    void anOperatorCanSetAVariableOrSkipAFaultedStep() {
        String division = "{workflow: division, vars: {d: 0}, steps: [{log: '${6 / d}'}, {log: done}]}";

        assertThat(engine.start(division).retry(Map.of("d", 2)).logs()).containsExactly("3", "done");
        assertThat(engine.start(division).skip().logs()).containsExactly("done");
    }

    @Test
    void aSuspendedInstanceKeepsItsMessagesAndTimersAndCanMoveToANewVersion() {
        String source = "{workflow: w, steps: [{receive: go, id: go}, {log: %s}]}";
        var instance = engine.start(source.formatted("old")).suspend().send("go");
        instance.migrate(engine.deploy(source.formatted("new")).version());

        assertThat(instance.status()).isEqualTo(Status.SUSPENDED);
        assertThat(instance.resume().logs()).containsExactly("new");
        assertThatThrownBy(instance::cancel).hasMessageContaining("has ended as completed");
    }

    @Test
    void cancellingAParentCleansUpItsChildButTerminatingOneSkipsItsOwnCleanUp() {
        engine.deploy("{workflow: child, steps: [{receive: never, onCancel: [{log: child stopped}]}]}");
        var parents =
                engine.deploy("{workflow: parent, steps: [{try: [{run: child}], finally: [{log: parent stopped}]}]}");
        var cancelled = parents.start().cancel();
        var terminated = parents.start().terminate();

        assertThat(cancelled.logs()).containsExactly("parent stopped");
        assertThat(cancelled.children().get(0).logs()).containsExactly("child stopped");
        assertThat(terminated.logs()).isEmpty();
        assertThat(terminated.children().get(0).status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void aParentNeverCancelsAnInstanceThatItOnlyFoundByKey() {
        var shared = engine.deploy("{workflow: shared, steps: [{receive: go}]}").start(Map.of(), "k");
        var parent = engine.start("{workflow: parent, steps: [{run: shared, key: k}]}")
                .cancel();

        assertThat(parent.status()).isEqualTo(Status.CANCELLED);
        assertThat(shared.status()).isEqualTo(Status.WAITING);
    }

    @Test
    void aWorkflowThatRunsItselfStopsAtTheServersDepth() {
        engine.start("{workflow: deep, steps: [{run: deep}]}");

        assertThat(engine.instances())
                .hasSize(101)
                .last()
                .extracting(last -> last.error().type())
                .isEqualTo("limit");
    }

    @Test
    void anEndlessLoopFailsTheTestInsteadOfHangingIt() {
        assertThatThrownBy(
                        () -> engine.start(
                                "{workflow: spin, steps: [{while: 'true', steps: [{persist: true}, {set: {n: 1}}]}], vars: {n: 0}}"))
                .hasMessageContaining("endless");
    }
}
