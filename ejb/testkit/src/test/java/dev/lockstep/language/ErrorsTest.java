package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.values.BadValue;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ErrorsTest extends Story {

    @Test
    void theFirstCatchWhoseTypeCoversTheErrorTakesIt() {
        expect(
                start("""
                steps:
                  - try: [{id: charge, throw: payment.declined, message: No funds, data: {code: 51}}]
                    catch:
                      - {error: pay, steps: [{log: half a word}]}
                      - {error: payment.declined.twice, steps: [{log: too narrow}]}
                      - {error: [stock, payment], as: e, steps: [{log: "${e}"}]}
                      - {steps: [{log: too late}]}
                """),
                COMPLETED,
                "{\"type\":\"payment.declined\",\"message\":\"No funds\",\"data\":{\"code\":51},\"step\":\"charge\"}");
    }

    @Test
    void aCaughtErrorUnwindsFromTheInsideOutBeforeTheCatchRuns() {
        var instance = start("""
                steps:
                  - try:
                      - parallel:
                          - try: [{receive: never, onCancel: [{receive: tidy}, {log: inner}]}]
                            finally: [{log: inner finally}]
                            onCancel: [{log: middle}]
                          - {throw: boom, onCancel: [{log: it failed and was not interrupted}]}
                        onCancel: [{log: outer}]
                    catch: [{steps: [{log: caught}]}]
                    finally: [{log: finally}]
                """);

        expect(instance.send("tidy"), COMPLETED, "inner", "inner finally", "middle", "outer", "caught", "finally");
    }

    @Test
    void rethrowRaisesTheErrorAsItWasAfterItsOwnFinally() {
        expect(start("""
                steps:
                  - try:
                      - try: [{id: origin, throw: first}]
                        catch: [{as: e, steps: [{set: {e.type: changed}}, {rethrow: true}]}, {steps: [{log: sibling}]}]
                        finally: [{log: finally}]
                    catch: [{as: e, steps: [{log: "${e.type} ${e.step}"}]}]
                """), COMPLETED, "finally", "first origin");
    }

    @Test
    void aFaultUnwindsNothingAndKeepsTheOtherBranchesEventsForLater() {
        var instance = start("""
                vars: {n: 0}
                steps:
                  - try:
                      - parallel:
                          - sequence: [{delay: 1h}, {log: timer}]
                          - sequence: [{receive: a}, {log: message}]
                          - {id: divide, log: "${1 / n}"}
                          - log: fourth
                    catch: [{error: other}]
                    finally: [{log: finally}]
                """);
        instance.send("a");
        pass("2h");
        expectFault(instance, "expression", "divide");
        assertThat(instance.liveSteps()).containsExactly("divide");

        expect(instance.retry(Map.of("n", 1)), COMPLETED, "1", "fourth", "message", "timer", "finally");
    }

    @Test
    void anOperatorsSetReachesTheNearestVariableAndAnUnknownOneChangesNothing() {
        var instance = start("vars: {n: 5}\nsteps: [{sequence: [{log: '${1 / n}'}], vars: {n: 0}}, {log: '${n}'}]");

        assertThatThrownBy(() -> instance.retry(Map.of("n", 2, "nn", 1)))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("Did you mean 'n'?");
        expectFault(instance.retry(), "expression", "steps[0].sequence[0]");
        expect(instance.retry(Map.of("n", 2)), COMPLETED, "0.5", "5");
    }

    @Test
    void aSkippedStepRecordsNeitherUndoNorConfirm() {
        var instance = start("""
                steps:
                  - {throw: a, undo: [{log: undo}], confirm: [{log: confirm}], onCancel: [{log: interrupted}]}
                  - log: next
                """);

        expect(instance.skip(), COMPLETED, "next");
    }

    @Test
    void skippingAStepThatHoldsLiveBranchesCleansThemUp() {
        var instance = start("""
                steps:
                  - forEach: [1, 0]
                    concurrency: all
                    vars: {share: "${1 / item}"}
                    steps: [{try: [{receive: never}], finally: [{log: cleaned}]}]
                  - log: next
                """);

        expect(instance.skip(), COMPLETED, "cleaned", "next");
    }

    @Test
    void aMessageWhoseAssignmentFailsIsNotLost() {
        var instance = start("vars: {box: 1}\nsteps: [{receive: a, into: box.body}, {log: '${box.body}'}]");

        expectFault(instance.send("a", "kept"), "expression", "steps[0]");
        expect(instance.retry(Map.of("box", Map.of())), COMPLETED, "kept");
    }

    @Test
    void onErrorCancelCleansUpAndKeepsTheError() {
        var instance = start("""
                onError: cancel
                steps:
                  - {log: a, undo: [{log: undo}]}
                  - {try: [{throw: boom}], finally: [{log: finally}]}
                """);

        expect(instance, CANCELLED, "a", "finally", "undo");
        assertThat(instance.error().type()).isEqualTo("boom");
    }

    @Test
    void anErrorInCleanUpFaultsThereWhateverIsAroundItAndARetryGoesOnUnwinding() {
        var instance = start("""
                onError: cancel
                vars: {a: 0, b: 0, c: 0}
                steps:
                  - {sequence: [], undo: [{id: inUndo, log: "undo ${1 / c}"}]}
                  - try:
                      - try: [{receive: never, onCancel: [{id: inOnCancel, log: "onCancel ${1 / a}"}]}]
                        finally: [{id: inFinally, log: "finally ${1 / b}"}]
                    catch: [{steps: [{log: caught}]}]
                    retry: {}
                """);

        expectFault(instance.cancel(), "expression", "inOnCancel");
        expectFault(instance.cancel(), "expression", "inOnCancel");
        expectFault(instance.retry(Map.of("a", 1)), "expression", "inFinally", "onCancel 1");
        expectFault(instance.retry(Map.of("b", 1)), "expression", "inUndo", "onCancel 1", "finally 1");
        expect(instance.retry(Map.of("c", 1)), CANCELLED, "onCancel 1", "finally 1", "undo 1");
    }

    @Test
    void cleanUpCanCatchAndRetryItsOwnErrors() {
        expect(start("""
                steps:
                  - try: []
                    finally:
                      - try: [{sequence: [{log: try}, {throw: a}], retry: {attempts: 2}}]
                        catch: [{steps: [{log: caught}]}]
                """), COMPLETED, "try", "try", "caught");
    }

    @Test
    void retryBacksOffUpToItsLongestPauseAndCountsTheFirstAttempt() {
        var instance = start("""
                vars: {begun: "${now()}"}
                steps:
                  - sequence: [{log: "${now() - begun}"}, {throw: flaky}]
                    retry: {attempts: 5, delay: 1m, backoff: 2, maxDelay: 5m}
                """);

        pass("1d");

        expectFault(instance, "flaky", "steps[0].sequence[1]", "PT0S", "PT1M", "PT3M", "PT7M", "PT12M");
    }

    @Test
    void retryTakesOnlyItsOwnTypesAndOnlyWhileItsConditionHolds() {
        var workflow = deploy("""
                input: {type: string}
                vars: {n: 0}
                steps:
                  - sequence: [{set: {n: "${n + 1}"}}, {throw: "${type}", data: "${n}"}]
                    retry: {attempts: 9, error: flaky, when: error.data < 3}
                """);

        assertThat(workflow.start(Map.of("type", "flaky.net")).variable("n")).isEqualTo(3L);
        assertThat(workflow.start(Map.of("type", "fatal")).variable("n")).isEqualTo(1L);
    }

    @Test
    void eachTryStartsAfreshOnceTheLastHasBeenCleanedUp() {
        expectFault(start("""
                steps:
                  - try:
                      - set: {n: "${n + 1}"}
                      - parallel: [{receive: never, onCancel: [{log: sibling}]}, {throw: a}]
                    finally: [{log: "finally ${n}"}]
                    vars: {n: 0}
                    onCancel: [{log: not interrupted}]
                    retry: {attempts: 2}
                """), "a", "steps[0].try[1].parallel[1]", "sibling", "finally 1");
    }

    @Test
    void aCancelDuringThePauseEndsTheRetrying() {
        var instance = start(
                "steps: [{try: [{throw: a}], finally: [{log: finally}], retry: {delay: 1h}, onCancel: [{log: given up}]}]");

        expect(instance.cancel(), CANCELLED, "finally", "given up");
    }

    @Test
    void aRetryConditionThatFailsIsAnErrorOfItsStep() {
        expectFault(start("steps: [{id: s, throw: a, retry: {when: error.data.missing}}]"), "expression", "s");
    }
}
