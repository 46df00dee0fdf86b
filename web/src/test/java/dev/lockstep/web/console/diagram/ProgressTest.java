package dev.lockstep.web.console.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.interpreter.Status;
import dev.lockstep.core.language.Outline;
import dev.lockstep.runtime.instances.Entry;
import dev.lockstep.runtime.instances.Trail;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final String PICK =
            "{pick: [{task: answer, steps: [log: a]}, {receive: withdrawn, steps: [log: b]}, {delay: 1d}]}";

    private final TestEngine engine = new TestEngine();
    private String source;
    private TestInstance instance;

    @Test
    void onlyTheBranchThatWasPickedIsDone() {
        start(PICK).send("withdrawn");

        assertDone("steps[0]", "steps[0].pick[1]", "steps[0].pick[1].steps[0]");
        assertThat(Diagram.svg(Outline.of(source), marks()))
                .contains(" reached\" data-path=\"steps[0].pick[0]\"", " done\" data-path=\"steps[0].pick[1]\"");
    }

    @Test
    void aDelayIsDoneWhenNoOtherBranchWasPicked() {
        start(PICK);
        engine.advance(Duration.ofDays(1));

        assertDone("steps[0]", "steps[0].pick[2]");
    }

    @Test
    void theWaitAtWhichAnInstanceIsCancelledIsNotDone() {
        start("{receive: a}, {sequence: [{task: b}]}").send("a").cancel();

        assertDone("steps[0]");
    }

    @Test
    void theWaitAtWhichAnInstanceIsTerminatedIsNotDone() {
        start("{log: a}, {receive: b}").terminate();

        assertDone("steps[0]");
    }

    @Test
    void aSkippedStepIsNotDone() {
        start("{throw: broken}, {log: b}").skip();

        assertDone("steps[1]");
    }

    @Test
    void aBlockIsDoneOnlyWhenItHasEnded() {
        start("{forEach: [1], steps: [{log: a}, {delay: 1d}]}");
        assertDone("steps[0].steps[0]");

        engine.advance(Duration.ofDays(1));
        assertDone("steps[0]", "steps[0].steps[0]", "steps[0].steps[1]");
    }

    @Test
    void aCaughtErrorLeavesWhatItBrokeOffUndone() {
        start("{try: [{parallel: [{receive: a}, {throw: broken}]}], catch: [{steps: [{log: b}]}]}");

        assertDone("steps[0]", "steps[0].catch[0].steps[0]");
    }

    @Test
    void nothingOfATransactionThatWasRolledBackIsDone() {
        start("{transaction: [{log: a}, {throw: broken}]}").skip();

        assertDone();
    }

    @Test
    void aWaitThatAnExitBreaksOffIsNotDone() {
        start("{parallel: [{receive: a}, {exit: true}]}");

        assertDone("steps[0].parallel[1]");
    }

    private TestInstance start(String steps) {
        source = "{workflow: w, steps: [" + steps + "]}";
        instance = engine.start(source);
        return instance;
    }

    private void assertDone(String... paths) {
        assertThat(marks().done()).as("after %s", instance.history()).containsExactlyInAnyOrder(paths);
    }

    private Marks marks() {
        List<Entry> entries = new ArrayList<>();
        for (var entry : instance.history()) {
            entries.add(new Entry(entries.size() + 1, entry.at(), entry.type(), entry.step(), null, null));
        }
        Map<String, Trail> trails = new HashMap<>();
        Trail.collect(entries, trails);
        boolean completed = instance.status() == Status.COMPLETED;
        return Progress.marks(Outline.of(source), trails, Set.copyOf(instance.liveSteps()), Set.of(), completed);
    }
}
