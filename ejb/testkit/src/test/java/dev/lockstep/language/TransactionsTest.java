package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.TERMINATED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.testkit.HistoryEntry;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TransactionsTest extends Story {

    private void declining(String bean) {
        engine.bean(bean, call -> {
            throw new StepFailure("payment.declined", "No funds");
        });
    }

    @Test
    void outsideATransactionTheStepsBeforeAFailedOneStayDone() {
        declining("charge");

        var instance = start("steps: [{send: q, body: first}, {log: once}, {call: charge}, {send: q, body: third}]");

        expectFault(instance, "payment.declined", "steps[2]", "once");
        assertThat(sent("q")).containsExactly("first");
    }

    @Test
    void aStepWhoseResultCannotBeAssignedLeavesNothing() {
        engine.sql("insert", call -> 1);

        var instance = start("vars: {box: 1}\nsteps: [{sql: insert into t values (1), into: box.result}]");

        expectFault(instance, "expression", "steps[0]");
        assertThat(engine.statements()).isEmpty();
    }

    @Test
    void anErrorThatLeavesItTakesBackMessagesHistoryAndVariablesAndRunsNoInnerFinally() {
        var instance = start("""
                vars: {v: 0}
                steps:
                  - try:
                      - transaction:
                          - set: {v: 1}
                          - {send: q, body: lost}
                          - log: inside
                          - {try: [{id: origin, throw: payment.declined}], finally: [{send: q, body: finally}]}
                    catch: [{error: payment, as: e, steps: [{log: "${e.step} ${v}"}]}]
                """);

        expect(instance, COMPLETED, "origin 0");
        assertThat(sent("q")).isEmpty();
    }

    @Test
    void aTryInsideItCatchesThrowsAndExpressionsAndUndoesNothing() {
        var instance = start("""
                steps:
                  - transaction:
                      - try: [{send: q, body: kept}, {throw: data.constraint}]
                        catch: [{steps: [{log: thrown}]}]
                      - try: [{log: "${[][0]}"}]
                        catch: [{steps: [{log: expression}]}]
                        finally: [{log: finally}]
                """);

        expect(instance, COMPLETED, "thrown", "expression", "finally");
        assertThat(sent("q")).containsExactly("kept");
    }

    @Test
    void anyOtherErrorAndOneThatLeavesANestedTransactionDoomIt() {
        declining("charge");
        for (String failing : List.of("{call: charge}", "{transaction: [{throw: payment.declined}]}")) {
            expect(start("""
                    steps:
                      - try:
                          - transaction:
                              - send: q
                              - {try: [%s], catch: [{steps: [{log: inside}]}]}
                        catch: [{error: payment, steps: [{log: outside}]}]
                    """.formatted(failing)), COMPLETED, "outside");
        }

        assertThat(sent("q")).isEmpty();
    }

    @Test
    void aFaultStandsBeforeItSoThatARetryRunsAllOfIt() {
        var instance = start("""
                vars: {n: 0}
                steps: [{id: pay, transaction: [{send: q, body: once}, {id: divide, log: "${1 / n}"}]}]
                """);
        expectFault(instance, "expression", "divide");
        assertThat(instance.liveSteps()).containsExactly("pay");

        expect(instance.retry(Map.of("n", 1)), COMPLETED, "1");
        assertThat(sent("q")).containsExactly("once");
    }

    @Test
    void aRetryAroundItStartsFromRolledBackVariablesWithTheSameKeys() {
        Set<String> keys = new HashSet<>();
        engine.bean("charge", call -> {
            keys.add(call.idempotencyKey());
            if (call.attempt() < 3) {
                throw new StepFailure("busy", "Later");
            }
            return null;
        });

        var instance = start("""
                vars: {n: 0}
                steps:
                  - transaction: [{set: {n: "${n + 1}"}}, {send: q, body: "${n}"}, {call: charge}]
                    retry: {delay: 1m}
                """);
        pass("2m");

        expect(instance, COMPLETED);
        assertThat(sent("q")).containsExactly("1");
        assertThat(keys).hasSize(1);
    }

    @Test
    void eachExecutionOfACallHasItsOwnKeyAlsoAfterOneWasRolledBack() {
        Map<Object, String> keys = new HashMap<>();
        engine.bean("charge", call -> {
            keys.put(call.with(), call.idempotencyKey());
            throw new StepFailure("declined", "No");
        });

        start("""
                steps:
                  - forEach: [a, b]
                    steps:
                      - {try: [{call: charge, with: "${item}1"}], catch: [{}]}
                      - {try: [{transaction: [{call: charge, with: "${item}2"}]}], catch: [{}]}
                """);

        assertThat(keys.values()).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void exitAndCancelInsideItCommitWhatCameBeforeAndRecordItsUndo() {
        String definition = """
                steps:
                  - transaction:
                      - {try: [{send: q, body: kept}, %s], finally: [{send: q, body: finally}]}
                      - {send: q, body: after}
                    undo: [{log: undo}]
                    confirm: [{log: confirm}]
                    onCancel: [{log: interrupted}]
                  - log: after
                """;

        expect(start(definition.formatted("{exit: true}")), COMPLETED, "confirm");
        expect(start(definition.formatted("{cancel: enough}")), CANCELLED, "undo");
        assertThat(sent("q")).containsExactly("kept", "finally", "kept", "finally");
    }

    @Test
    void terminateRollsBackOnlyTheTransactionAroundIt() {
        var instance =
                start("steps: [{send: q, body: kept}, {transaction: [{send: q, body: lost}, {terminate: fraud}]}]");

        expect(instance, TERMINATED);
        assertThat(sent("q")).containsExactly("kept");
        assertThat(instance.history()).last().extracting(HistoryEntry::message).isEqualTo("fraud");
    }

    @Test
    void eachKindOfTimeoutRollsBackAndRaisesItsOwnError() {
        engine.bean("slow", call -> {
            call.takes(Duration.ofSeconds(5));
            return null;
        });
        Map.of(
                        "{transaction: [{send: q}, {call: slow}], timeout: 1s}", "transaction.timeout",
                        "{transaction: [{send: q}, {transaction: [{call: slow}], timeout: 1s}]}", "transaction.timeout",
                        "{transaction: [{send: q}, {call: slow, timeout: 1s}]}", "timeout",
                        "{call: slow, timeout: 1s}", "timeout")
                .forEach((step, type) -> assertThat(
                                start("steps: [" + step + "]").error().type())
                        .as(step)
                        .isEqualTo(type));

        assertThat(sent("q")).isEmpty();
        assertThat(engine.calls("slow")).isEmpty();
    }

    @Test
    void aBeanThatCannotBeRolledBackIsNotCalledInsideIt() {
        engine.nonTransactionalBean("mail", call -> null);

        expectFault(start("steps: [{transaction: [{call: mail}]}]"), "step.failed", "steps[0].transaction[0]");
        assertThat(engine.calls("mail")).isEmpty();
    }

    @Test
    void aFaultInsideNoPersistKeepsOnlyItsTypeAndStepAndStartsAgainFromTheTop() {
        var instance = start("""
                vars: {runs: 0, fail: true}
                steps:
                  - noPersist:
                      - set: {runs: "${runs + 1}"}
                      - {try: [{throw: inner, message: "${pin}"}], catch: [{}]}
                      - {if: fail, then: [{id: check, throw: wrong, message: "${pin}", data: "${pin}"}]}
                    vars: {pin: sesame}
                """);

        assertThat(instance.error()).isEqualTo(new WorkflowError("wrong", "", null, "check"));
        assertThat(instance.history().toString()).doesNotContain("sesame");
        assertThat(instance.retry(Map.of("fail", false)).variable("runs")).isEqualTo(1L);
    }

    @Test
    void aReasonGivenInsideNoPersistStaysOutOfTheHistory() {
        for (String ending : List.of("cancel", "terminate")) {
            var instance = start("steps: [{noPersist: [{%s: '${pin}'}], vars: {pin: sesame}}]".formatted(ending));

            assertThat(instance.status().isEnded()).isTrue();
            assertThat(instance.history().toString()).doesNotContain("sesame");
        }
    }
}
