package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.TERMINATED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testkit.HistoryEntry;
import org.junit.jupiter.api.Test;

class EndingsTest extends Story {

    @Test
    void exitCleansUpConfirmsAndCompletesWithItsOutput() {
        var instance = start("""
                vars: {n: 0}
                steps:
                  - {sequence: [], undo: [{log: undo}], confirm: [{log: confirm}]}
                  - parallel:
                      - {try: [{receive: never}], finally: [{set: {n: 1}}, {log: finally}]}
                      - sequence: [{exit: true}, {log: after}]
                      - log: unstarted
                output: {n: "${n}"}
                """);

        expect(instance, COMPLETED, "finally", "confirm");
        assertThat(instance.output()).containsEntry("n", 1L);
    }

    @Test
    void aCancelStepUnwindsThenUndoesAndRecordsItsReason() {
        var instance = start("""
                steps:
                  - {sequence: [], undo: [{log: undo}], confirm: [{log: confirm}]}
                  - {try: [{cancel: out of stock}, {log: after}], catch: [{steps: [{log: caught}]}], finally: [{log: finally}]}
                """);

        expect(instance, CANCELLED, "finally", "undo");
        assertThat(instance.history()).extracting(HistoryEntry::message).contains("out of stock");
    }

    @Test
    void terminateRunsNoCleanUpAndKeepsWhatWasDone() {
        var instance = start("""
                steps:
                  - {send: q, body: kept, undo: [{log: undo}]}
                  - try: [{parallel: [{task: t, onCancel: [{log: interrupted}]}, {terminate: fraud}]}]
                    finally: [{log: finally}]
                """);

        expect(instance, TERMINATED);
        assertThat(sent("q")).containsExactly("kept");
        assertThat(engine.tasks()).isEmpty();
    }

    @Test
    void aCancelDuringAFinallyLetsItFinishAndNothingAfterIt() {
        var instance = start("steps: [{try: [], finally: [{receive: tidy}, {log: tidied}]}, {log: after}]");

        expect(instance.cancel().cancel(), WAITING);
        expect(instance.send("tidy"), CANCELLED, "tidied");
    }

    @Test
    void aCancelDuringACatchInterruptsItAndRunsTheFinally() {
        var instance = start(
                "steps: [{try: [{throw: a}], catch: [{steps: [{receive: never}, {log: handled}]}], finally: [{log: finally}]}]");

        expect(instance.cancel(), CANCELLED, "finally");
    }

    @Test
    void aCancelWhileTheBodyUnwindsForACatchLeavesTheCatchOut() {
        var instance = start("""
                steps:
                  - try: [{try: [{throw: a}], finally: [{receive: tidy}, {log: inner}]}]
                    catch: [{steps: [{log: caught}]}]
                    finally: [{log: outer}]
                """);

        expect(instance.cancel().send("tidy"), CANCELLED, "inner", "outer");
    }

    @Test
    void aCancelledBranchTakesNoMessageWhileAnotherCleansUp() {
        var instance = start("""
                steps:
                  - parallel:
                      - {receive: never, onCancel: [{receive: m}, {log: clean-up took it}]}
                      - sequence: [{receive: m}, {log: too late}]
                """);

        expect(instance.cancel().send("m"), CANCELLED, "clean-up took it");
    }

    @Test
    void aFaultedInstanceCanBeCancelledAndThenUnwinds() {
        var instance =
                start("steps: [{sequence: [], undo: [{log: undo}]}, {try: [{throw: a}], finally: [{log: finally}]}]");

        expect(instance.cancel(), CANCELLED, "finally", "undo");
        assertThat(instance.error().type()).isEqualTo("a");
    }

    @Test
    void aCancelOvertakesAnExitUntilTheConfirmsHaveBegun() {
        var workflow = deploy("""
                steps:
                  - {sequence: [], undo: [{log: undo}], confirm: [{receive: confirmed}, {log: confirm}]}
                  - {try: [{exit: true}], finally: [{receive: tidy}]}
                """);

        expect(workflow.start().cancel().send("tidy"), CANCELLED, "undo");
        expect(workflow.start().send("tidy").cancel().send("confirmed"), COMPLETED, "confirm");
    }

    @Test
    void anExitInsideCleanUpEndsThatCleanUpAndDoesNotStopACancel() {
        var workflow = deploy("""
                steps:
                  - {sequence: [], undo: [{log: first undo}]}
                  - {sequence: [], undo: [{exit: true}, {log: not reached}]}
                  - {try: [{receive: go}], finally: [{exit: true}, {log: not reached}]}
                  - log: not reached
                """);

        expect(workflow.start().send("go"), COMPLETED);
        expect(workflow.start().cancel(), CANCELLED, "first undo");
    }

    @Test
    void anInstanceCanBeCancelledBeforeItsFirstStep() {
        engine.stop();
        var instance = start("vars: {a: 1}\nsteps: [{log: a, onCancel: [{log: interrupted}]}]")
                .cancel();
        engine.restart();

        expect(instance, CANCELLED);
    }
}
