package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testkit.HistoryEntry;
import org.junit.jupiter.api.Test;

class StateMachinesTest extends Story {
    private static final String REVIEW = """
            vars: {score: 0}
            steps:
              - stateMachine:
                  review:
                    entry: [{log: enter}]
                    exit: [{log: "exit ${score}"}]
                    transitions:
                      - {receive: scored, into: score, when: score >= 8, to: accepted, steps: [{log: accept}]}
                      - {receive: scored, into: score, when: score >= 5, to: review}
                      - {delay: 1d, to: expired}
                  accepted: {entry: [{log: accepted}]}
                  expired: {entry: [{log: expired}]}
            """;

    @Test
    void transitionsShareAMessageAndRunInTheirOrder() {
        expect(
                start(REVIEW).send("scored", 6).send("scored", 9),
                COMPLETED,
                "enter",
                "exit 6",
                "enter",
                "exit 9",
                "accept",
                "accepted");
    }

    @Test
    void anIgnoredMessageChangesNoVariableAndTheTimersRunOn() {
        var instance = start(REVIEW);

        pass("23h");
        instance.send("scored", 1);
        pass("1h");

        expect(instance, COMPLETED, "enter", "exit 0", "expired");
        assertThat(instance.history()).extracting(HistoryEntry::type).containsOnlyOnce("ignored");
    }

    @Test
    void aTransitionToTheSameStateStartsItsTimersAgain() {
        var instance = start(REVIEW);

        pass("23h");
        instance.send("scored", 5);
        pass("23h");

        expect(instance, WAITING, "enter", "exit 5", "enter");
    }

    @Test
    void skippingAMessageThatBreaksAGuardKeepsTheMachine() {
        var instance = start(REVIEW).send("scored", "high");
        expectFault(instance, "expression", "steps[0]", "enter");

        expect(instance.skip().send("scored", 8), COMPLETED, "enter", "exit 8", "accept", "accepted");
    }

    @Test
    void aFlowchartLoopsInsideATransactionAndEndsWhereNoTransitionHolds() {
        expect(start("""
                vars: {n: 0}
                steps:
                  - transaction:
                      - start: count
                        stateMachine:
                          done: {entry: [{log: "${n}"}], exit: [{log: left}], transitions: [{to: count, when: n < 0}]}
                          count:
                            entry: [{set: {n: "${n + 1}"}}]
                            transitions: [{to: count, when: n < 500}, {to: done}]
                """), COMPLETED, "500", "left");
    }

    @Test
    void aTimerWhoseGuardFailsIsSpentAndTheLastOneEndsTheMachine() {
        var instance = start("""
                steps:
                  - stateMachine:
                      a: {transitions: [{delay: 1h, when: false, to: a}, {delay: 2h, when: false, to: a}]}
                  - log: after
                """);

        pass("1h");
        expect(instance, WAITING);
        pass("1h");
        expect(instance, COMPLETED, "after");
    }

    @Test
    void aCancelledMachineTakesNoTransitionAndRunsNoExit() {
        expect(start(REVIEW).cancel(), CANCELLED, "enter");
    }
}
