package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.FAULTED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.interpreter.CannotMigrate;
import dev.lockstep.testkit.TestInstance;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VersionsTest extends Story {

    private TestInstance migrate(TestInstance instance, String definition) {
        return instance.migrate(deploy(definition).version());
    }

    @Test
    void aStepIsFollowedByItsIdAndTakesTheStepsAroundItAlong() {
        var instance = start("steps: [{if: true, then: [{id: wait, receive: go}, {log: old}]}]");

        migrate(
                instance,
                "steps: [{log: passed}, {if: false, then: [{log: passed}, {id: wait, receive: go}, {log: new}]}, {log: end}]");

        expect(instance, WAITING);
        expect(instance.send("go"), COMPLETED, "new", "end");
    }

    @Test
    void aStepWithoutAnIdIsMatchedByItsPathBeneathOneThatHas() {
        var instance = start("steps: [{id: loop, forEach: [a, b], steps: [{receive: go}, {log: 'old ${item}'}]}]")
                .send("go");

        migrate(
                instance,
                "steps: [{log: passed}, {id: loop, forEach: [], as: name, steps: [{receive: go}, {log: 'new ${name}'}]}]");

        expect(instance.send("go"), COMPLETED, "old a", "new b");
    }

    @Test
    void newVariablesGetTheirFirstValuesAndThoseThatAreGoneHideNothing() {
        var instance = start("vars: {a: 1}\nsteps: [{sequence: [{set: {a: 2}}, {receive: go}], vars: {b: inner}}]");

        migrate(instance, """
                input: {c: {type: int, default: 3}}
                vars: {a: 0, b: "${a * 10}"}
                steps: [{sequence: [{set: {}}, {receive: go}, {log: "${a} ${b} ${c} ${d}"}], vars: {d: "${b + 1}"}}]
                """);

        expect(instance.send("go"), COMPLETED, "2 20 3 21");
    }

    @Test
    void pendingTimersKeepTheirTimes() {
        var instance = start("steps: [{delay: 2h}]");
        pass("1h");

        migrate(instance, "steps: [{delay: 9d}, {log: new}]");
        pass("1h");

        expect(instance, COMPLETED, "new");
    }

    @Test
    void undosKeepTheCodeOfTheVersionThatRecordedThemAlsoWhileTheyRun() {
        String definition = "steps: [{while: true, steps: [{receive: go, undo: [{receive: undo}, {log: v%d}]}]}]";
        var instance = start(definition.formatted(1)).send("go");
        migrate(instance, definition.formatted(2)).send("go").cancel();

        migrate(instance, "steps: []");

        expect(instance.send("undo").send("undo"), CANCELLED, "v2", "v1");
    }

    @Test
    void aFaultedStepCanBeReplacedByOneOfAnotherKind() {
        var instance = start("steps: [{log: a}, {throw: bug}]");

        expect(migrate(instance, "steps: [{log: a}, {log: mended}]"), FAULTED, "a");
        expect(instance.retry(), COMPLETED, "a", "mended");
    }

    @Test
    void aMendedMessageNameTakesTheMessageThatWasWaiting() {
        var instance = start("steps: [{receive: piad}]").send("paid");

        expect(migrate(instance, "steps: [{receive: paid}]"), COMPLETED);
    }

    @Test
    void aPickGainsTheNewVersionsBranches() {
        var instance = start("steps: [{pick: [{receive: a}]}]");

        migrate(instance, "steps: [{pick: [{receive: a}, {delay: 1h, steps: [{log: late}]}]}]");
        pass("1h");

        expect(instance, COMPLETED, "late");
    }

    @Test
    void aWaitingStateTakesTheNewVersionsTransitions() {
        String definition =
                "steps: [{stateMachine: {open: {transitions: [{receive: %s, to: done}]}, done: {entry: [{log: done}]}}}]";
        var instance = start(definition.formatted("close"));

        migrate(instance, definition.formatted("resolve"));

        expect(instance.send("close"), WAITING);
        expect(instance.send("resolve"), COMPLETED, "done");
    }

    @Test
    void aMoveThatCannotBeMadeIsRefusedWithItsReasonAndChangesNothing() {
        var instance = start("steps: [{parallel: [{id: a, receive: a}, {receive: b}]}, {log: old}]");

        Map.of(
                        "steps: [{parallel: [{receive: a}, {receive: b}]}]", "'a' is not in the new version",
                        "steps: [{parallel: [{id: a, delay: 1s}, {receive: b}]}]",
                                "is a 'receive', but the new version has a 'delay'",
                        "steps: [{parallel: [{receive: b}, {id: a, receive: a}]}]", "its place is now taken by 'a'",
                        "steps: [{id: a, receive: a}]", "has moved into or out of another step",
                        "steps: [{parallel: [{id: a, receive: a}, {receive: b}, {log: c}]}]", "number of its branches",
                        "input: {n: int}\nsteps: [{parallel: [{id: a, receive: a}, {receive: b}]}]",
                                "'n' has no default",
                        "vars: {n: '${[][0]}'}\nsteps: [{parallel: [{id: a, receive: a}, {receive: b}]}]", "At 'vars'")
                .forEach((definition, reason) -> assertThatThrownBy(() -> migrate(instance, definition))
                        .isInstanceOf(CannotMigrate.class)
                        .hasMessageContaining(reason));

        assertThat(instance.version()).isEqualTo(1);
        expect(instance.send("a").send("b"), COMPLETED, "old");
    }

    @Test
    void aStepCannotMoveBetweenTheBodyAndTheCleanUpOfItsTry() {
        var instance = start("steps: [{try: [{id: a, receive: a}]}]");

        assertThatThrownBy(() -> migrate(instance, "steps: [{try: [], finally: [{id: a, receive: a}]}]"))
                .hasMessageContaining("has moved");
    }
}
