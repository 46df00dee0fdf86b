package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class BranchesTest extends Story {

    @Test
    void branchesStartInOrderAndACommitIsNotAWait() {
        var instance = start("""
                steps:
                  - parallel:
                      - sequence: [{log: a1}, {receive: a}, {log: a2}]
                      - sequence: [{transaction: [{log: b1}]}, {delay: 0s}, {transaction: [{log: b2}]}]
                      - sequence: [{log: c1}, {receive: c}, {log: c2}]
                  - log: joined
                """);

        expect(instance.send("c").send("a"), COMPLETED, "a1", "b1", "b2", "c1", "c2", "a2", "joined");
    }

    @Test
    void untilCancelsTheRestAndWaitsForTheirCleanUp() {
        var instance = start("""
                steps:
                  - parallel:
                      - {try: [{receive: never}], finally: [{receive: tidy}, {log: cleaned}]}
                      - set: {done: true}
                      - {log: third, onCancel: [{log: never started}]}
                    vars: {done: false}
                    until: done
                  - log: after
                """);

        expect(instance, WAITING);
        expect(instance.send("tidy"), COMPLETED, "cleaned", "after");
    }

    @Test
    void anErrorInUntilIsRetriedWithoutRunningABranchAgain() {
        var instance = start("vars: {n: 0}\nsteps: [{parallel: [{log: a}, {log: b}], until: 1 / n > 0}]");

        expectFault(instance, "expression", "steps[0]", "a");
        expect(instance.retry(Map.of("n", 1)), COMPLETED, "a");
    }

    @Test
    void forEachReadsItsListOnceAndKeepsToItsConcurrency() {
        var instance = start("""
                vars: {all: [a, b, c]}
                steps:
                  - forEach: ${all}
                    as: name
                    concurrency: 2
                    steps: [{set: {all: []}}, {log: "start ${name}"}, {receive: "${name}"}]
                """);

        expect(instance, WAITING, "start a", "start b");
        expect(instance.send("b"), WAITING, "start a", "start b", "start c");
        assertThat(instance.send("c").send("a").status()).isEqualTo(COMPLETED);
    }

    @Test
    void forEachUntilSeesTheItemsOwnVariables() {
        var instance = start("""
                steps:
                  - forEach: [1, 2, 3, 4]
                    concurrency: 3
                    vars: {offer: null}
                    until: offer < 10
                    steps: [{receive: "bid${item}", into: offer, onCancel: [{log: "dropped ${item}"}]}]
                """);

        expect(instance.send("bid2", 5), COMPLETED, "dropped 1", "dropped 3");
    }

    @Test
    void emptyListsGoOnAtOnce() {
        expect(
                start(
                        "steps: [{forEach: [], steps: [{log: a}]}, {parallel: []}, {sequence: []}, {try: []}, {log: end}]"),
                COMPLETED,
                "end");
    }

    @Test
    void aMessageGoesToTheOldestWaiterAndEarlyOnesAreKeptInOrder() {
        var instance = start("""
                vars: {m: null}
                steps:
                  - parallel:
                      - sequence: [{receive: open}, {receive: item, into: m}, {log: "young ${m}"}]
                      - sequence: [{receive: item, into: m}, {log: "old ${m}"}]
                  - receive: open
                  - {forEach: [1, 2], steps: [{receive: item, into: m}, {log: "${m}"}]}
                """);

        instance.send("open")
                .send("item", 1)
                .send("item", 2)
                .send("item", 3)
                .send("item", 4)
                .send("open");

        expect(instance, COMPLETED, "old 1", "young 2", "3", "4");
    }

    @Test
    void aCorrelatedMessageGoesToItsOwnWaiter() {
        var instance = start(
                "steps: [{forEach: [7, 8], concurrency: all, steps: [{receive: paid, correlation: '${item}'}, {log: '${item}'}]}]");

        engine.correlate("paid", 8, null);
        instance.send("paid");

        expect(instance, COMPLETED, "8", "7");
    }

    @Test
    void aCorrelationThatIsNullIsAnErrorAndNotAWaitForAnyMessage() {
        expectFault(
                start("vars: {id: null}\nsteps: [{receive: paid, correlation: '${id}'}]"), "expression", "steps[0]");
    }

    @Test
    void aDelayIsNeverEarlyAndAPastOneGoesOnAtOnce() {
        var instance = start("""
                steps:
                  - delay: -1h
                  - delay: 2001-01-01T00:00:00Z
                  - log: waiting
                  - delay: ${now() + duration('1h')}
                  - log: done
                """);

        pass("59m59s999ms");
        expect(instance, WAITING, "waiting");
        pass("1ms");
        expect(instance, COMPLETED, "waiting", "done");
    }

    @Test
    void theEarliestEventWinsAPickHoweverLateTheEngineIs() {
        var workflow =
                deploy("steps: [{pick: [{delay: 1h, steps: [{log: late}]}, {receive: a, steps: [{log: message}]}]}]");
        var prompt = workflow.start();
        var tardy = workflow.start();

        engine.stop();
        pass("59m");
        prompt.send("a");
        pass("2m");
        tardy.send("a");
        engine.restart();

        expect(prompt, COMPLETED, "message");
        expect(tardy, COMPLETED, "late");
    }

    @Test
    void theLosersOfAPickConsumeNothingAndAZeroDelayYieldsToAKeptMessage() {
        var instance = start("""
                steps:
                  - receive: open
                  - pick:
                      - {delay: 0s, steps: [{log: nothing there}]}
                      - {receive: a, steps: [{log: a}]}
                      - {receive: b, steps: [{log: b}, {receive: a}, {log: a afterwards}]}
                  - pick: [{receive: a}, {delay: 0s, steps: [{log: nothing there}]}]
                """);

        expect(instance.send("b").send("a").send("open"), COMPLETED, "b", "a afterwards", "nothing there");
    }

    @Test
    void aTaskThatLosesAPickIsWithdrawn() {
        var instance = start("""
                steps:
                  - pick:
                      - {task: Approve, onCancel: [{log: withdrawn}]}
                      - {delay: 3d, steps: [{log: escalated}, {receive: never}]}
                """);
        assertThat(instance.tasks()).hasSize(1);

        pass("3d");

        expect(instance, WAITING, "withdrawn", "escalated");
        assertThat(instance.tasks()).isEmpty();
    }

    @Test
    void aTimeoutIsAnErrorAndAnOperatorsRetryWaitsAfresh() {
        var instance = start("steps: [{id: pay, receive: paid, timeout: 1h}]");

        pass("1h");
        expectFault(instance, "timeout", "pay");
        instance.retry();
        pass("59m");

        expect(instance.send("paid"), COMPLETED);
    }
}
