package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testkit.HttpCall;
import dev.lockstep.testkit.Response;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class UndoingTest extends Story {
    private static final String CHARGE = """
            steps:
              - try:
                  - {http: bank, timeout: 1s, %s undo: [{log: "refund ${idempotencyKey}"}], confirm: [{log: confirm}]}
                catch: [{steps: [{compensate: true}]}]
            """;

    private String refund() {
        return "refund " + engine.requests("bank").get(0).idempotencyKey();
    }

    private void slowBank() {
        engine.endpoint("bank", call -> {
            call.takes(Duration.ofHours(1));
            return null;
        });
    }

    @Test
    void compensateRunsOnlyItsBodysUndosNewestFirstEachOnceAndEachOnItsCopy() {
        var instance = start("""
                vars: {n: 0}
                steps:
                  - {sequence: [], undo: [{log: undo outside}], confirm: [{log: "confirm outside ${n}"}]}
                  - try:
                      - while: n < 2
                        steps:
                          - set: {n: "${n + 1}"}
                            undo: [{log: "undo ${n}"}, {set: {n: 99}}]
                            confirm: [{log: not after an undo}]
                      - throw: stop
                    catch:
                      - steps:
                          - {sequence: [], undo: [{log: not in the body}]}
                          - compensate: true
                          - compensate: true
                          - log: live ${n}
                """);

        expect(instance, COMPLETED, "undo 2", "undo 1", "live 2", "confirm outside 0");
    }

    @Test
    void undosFromBranchesRunInTheReverseOfTheOrderInWhichTheyCompleted() {
        var instance = start("""
                steps:
                  - forEach: [a, b]
                    concurrency: all
                    steps:
                      - try: [{forEach: [1, 2], as: n, steps: [{receive: "${item}", undo: [{log: "${item}${n}"}]}]}]
                  - receive: never
                """);

        instance.send("a").send("b").send("b").send("a");

        expect(instance.cancel(), CANCELLED, "a2", "b2", "b1", "a1");
    }

    @Test
    void eachItemCompensatesOnlyForItself() {
        var instance = start("""
                steps:
                  - forEach: [a, b]
                    concurrency: all
                    steps:
                      - try: [{sequence: [], undo: [{log: "undo ${item}"}]}, {receive: "${item}"}, {throw: stop}]
                        catch: [{steps: [{compensate: true}]}]
                """);

        expect(instance.send("a"), WAITING, "undo a");
        expect(instance.cancel(), CANCELLED, "undo a", "undo b");
    }

    @Test
    void whatAnInnerCatchLeftIsTheOuterOnesToCompensate() {
        expect(start("""
                steps:
                  - try:
                      - {try: [{sequence: [], undo: [{log: inner}]}, {throw: a}], catch: [{}]}
                      - throw: b
                    catch: [{steps: [{compensate: true}]}]
                """), COMPLETED, "inner");
    }

    @Test
    void aCancelLetsACompensateFinishAndThenRunsTheRemainingUndos() {
        var instance = start("""
                steps:
                  - {sequence: [], undo: [{log: outer}]}
                  - try:
                      - {sequence: [], undo: [{log: first}]}
                      - {sequence: [], undo: [{receive: refunded}, {log: second}]}
                      - throw: stop
                    catch: [{steps: [{compensate: true}, {log: not reached}]}]
                    finally: [{log: finally}]
                """);

        instance.cancel().cancel();
        engine.restart();

        expect(instance.send("refunded"), CANCELLED, "second", "first", "finally", "outer");
    }

    @Test
    void anUndoSeesItsStepsOwnVariablesAndMayCompensateForItself() {
        engine.bean("book", call -> "B7");

        expect(start("""
                steps:
                  - call: book
                    vars: {booking: null}
                    into: booking
                    undo:
                      - try: [{log: "release ${booking}", undo: [{log: "rebook ${booking}"}]}, {throw: a}]
                        catch: [{steps: [{compensate: true}]}]
                      - {sequence: [], undo: [{log: an undo is not undone}]}
                  - cancel: enough
                """), CANCELLED, "release B7", "rebook B7");
    }

    @Test
    void aChargeThatTimedOutIsRefundedUnderItsKey() {
        slowBank();
        var instance = start(CHARGE.formatted(""));

        pass("1s");

        expect(instance, COMPLETED, refund());
    }

    @Test
    void aChargeThatIsCancelledInFlightIsRefunded() {
        slowBank();

        expect(start(CHARGE.formatted("")).cancel(), CANCELLED, refund());
    }

    @Test
    void undoWhenCompletedOptsOut() {
        slowBank();

        expect(start(CHARGE.formatted("undoWhen: completed,")).cancel(), CANCELLED);
    }

    @Test
    void aChargeThatWasRefusedIsNotRefunded() {
        engine.endpoint("bank", call -> Response.of(402));

        expect(start(CHARGE.formatted("")), COMPLETED);
    }

    @Test
    void oneTryOfUnknownOutcomeIsEnoughForOneRefundWhateverTheLaterOnesSaid() {
        engine.endpoint("bank", call -> {
            if (engine.requests("bank").size() < 3) {
                throw new IllegalStateException("Connection lost");
            }
            return Response.of(402);
        });

        var instance = start(CHARGE.formatted("retry: {},"));

        expect(instance, COMPLETED, refund());
        assertThat(engine.requests("bank").stream()
                        .map(HttpCall::idempotencyKey)
                        .distinct())
                .hasSize(1);
    }

    @Test
    void anUnknownOutcomeThatIsNotCompensatedIsNotConfirmedEither() {
        var instance = start(
                "steps: [{try: [{request: q, timeout: 1s, undo: [{log: undo}], confirm: [{log: confirm}]}], catch: [{}]}]");

        pass("1s");

        expect(instance, COMPLETED);
    }

    @Test
    void theKeyAndTheDoubtOutliveAnOperatorsRetryAndSkip() {
        slowBank();
        var instance = start("steps: [{http: bank, undo: [{log: 'refund ${idempotencyKey}'}]}, {cancel: enough}]");

        pass("30s");
        instance.retry();
        pass("30s");

        expect(instance.skip(), CANCELLED, refund());
        assertThat(engine.requests("bank"))
                .hasSize(2)
                .extracting(HttpCall::idempotencyKey)
                .containsOnly(refund().substring(7));
    }

    @Test
    void aStepThatWasRolledBackRecordsNoUndo() {
        engine.bean("reserve", call -> {
            throw new IllegalStateException("Broken");
        });

        expect(start("steps: [{call: reserve, undo: [{log: undo}]}]").cancel(), CANCELLED);
    }
}
