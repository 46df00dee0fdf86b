package dev.lockstep.examples.patterns;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LoopsAndEndsTest {
    @Test
    void anArbitraryCycleIsEnteredAndLeftAtEitherState() {
        var fresh = Case.of("arbitrary-cycles", Map.of("drafted", false)).assertLogs();
        fresh.send("submit").send("reject").send("submit").assertLogs("in review", "in review");
        fresh.send("accept").assertStatus(COMPLETED);
        var drafted = Case.of("arbitrary-cycles", Map.of("drafted", true)).assertLogs("in review");
        drafted.send("reject").send("abandon").assertStatus(COMPLETED);
    }

    @Test
    void aLoopTestsBeforeOrAfterItsBody() {
        Case.of("structured-loop", Map.of("left", 2)).assertLogs("while 2", "while 1", "doWhile 0");
        Case.of("structured-loop", Map.of("left", 0)).assertLogs("doWhile 0");
    }

    @Test
    void aWorkflowRunsItself() {
        var run = Case.of("recursion", Map.of("n", 5));
        assertThat(run.instance().output()).containsEntry("factorial", 120L);
        assertThat(run.engine().instances()).hasSize(5);
    }

    @Test
    void anInstanceEndsByItselfWhenNoWorkIsLeft() {
        var run = Case.of("implicit-termination");
        run.finish("print").finish("post").assertStatus(WAITING);
        run.finish("archive").assertStatus(COMPLETED);
    }

    @Test
    void anExplicitEndCompletesTheInstanceAndWithdrawsItsWork() {
        Case.of("explicit-termination")
                .finish("search the attic")
                .assertStatus(COMPLETED)
                .assertOpen();
    }

    @Test
    void oneTaskIsCancelledAndTheInstanceGoesOn() {
        Case.of("cancel-task")
                .assertOpen("assess")
                .send("skip")
                .assertOpen("pay")
                .assertLogs("skipped");
    }

    @Test
    void aCancelledCaseLeavesNoTask() {
        Case.of("cancel-case")
                .assertOpen("assess", "check")
                .send("withdrawn")
                .assertStatus(CANCELLED)
                .assertOpen();
    }

    @Test
    void aCancelledRegionLeavesTheTasksOutsideIt() {
        var run = Case.of("cancel-region").assertOpen("keep records", "interview", "search");
        run.send("drop").assertOpen("keep records");
    }
}
