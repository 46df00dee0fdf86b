package dev.lockstep.examples.patterns;

import static dev.lockstep.core.interpreter.Status.COMPLETED;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BranchingTest {
    @Test
    void aSequenceOpensATaskOnlyAfterTheOneBeforeIt() {
        Case.of("sequence").assertOpen("pack").finish("pack").assertOpen("ship");
    }

    @Test
    void aParallelSplitOpensEveryBranchAndSynchronizationWaitsForAll() {
        var run = Case.of("parallel").assertOpen("pack", "invoice");
        run.finish("invoice").assertOpen("pack");
        run.finish("pack").assertOpen("ship");
    }

    @Test
    void anExclusiveChoiceTakesOneBranchAndASimpleMergeFollowsAny() {
        Map.of("air", "fly", "sea", "sail", "road", "drive").forEach((way, task) -> {
            var run = Case.of("exclusive-choice", Map.of("way", way)).assertOpen(task);
            run.finish(task).assertOpen("deliver");
        });
    }

    @Test
    void aMultiChoiceTakesSomeBranchesAndItsMergeWaitsForOnlyThose() {
        var run = Case.of("multi-choice", Map.of("needs", List.of("fire", "ambulance")));
        run.assertOpen("fire", "ambulance");
        run.finish("fire").assertOpen("ambulance");
        run.finish("ambulance").assertOpen("report");
    }

    @Test
    void aMultiMergeRunsWhatFollowsOnceForEachBranch() {
        var run = Case.of("multi-merge");
        run.finish("tile").assertOpen("plaster", "inspect roof");
        run.finish("plaster").assertOpen("inspect walls", "inspect roof");
    }

    @Test
    void aDiscriminatorGoesOnAfterTheFirstBranchAndIgnoresTheOthers() {
        var run = Case.of("partial-join", Map.of("needed", 1));
        run.finish("quote b").assertOpen("order", "quote a", "quote c");
        run.finish("order").finish("quote a").assertOpen("quote c");
        run.finish("quote c").assertOpen().assertStatus(COMPLETED);
    }

    @Test
    void aPartialJoinGoesOnAfterTwoOfThreeAndIgnoresTheThird() {
        var run = Case.of("partial-join", Map.of("needed", 2));
        run.finish("quote c").assertOpen("quote a", "quote b");
        run.finish("quote a").assertOpen("order", "quote b");
        run.finish("quote b").assertOpen("order");
    }

    @Test
    void aCancellingDiscriminatorWithdrawsTheSlowerBranch() {
        Case.of("cancelling-discriminator")
                .assertOpen("phone", "write")
                .finish("write")
                .assertOpen("meet");
    }

    @Test
    void aCancellingPartialJoinWithdrawsTheThirdBranch() {
        var run = Case.of("cancelling-partial-join");
        run.finish("bill").assertOpen("passport", "licence");
        run.finish("passport").assertOpen("open account");
    }

    @Test
    void aBlockingDiscriminatorHoldsARepeatUntilEveryBranchHasArrived() {
        var run = Case.of("blocking-join", Map.of("needed", 1));
        run.send("a").assertLogs("round 1");
        run.send("a").send("b").assertLogs("round 1");
        run.send("c").assertLogs("round 1", "round 2");
    }

    @Test
    void aBlockingPartialJoinDoesNotCountOneBranchTwice() {
        var run = Case.of("blocking-join", Map.of("needed", 2));
        run.send("a").send("a").assertLogs();
        run.send("b").send("b").assertLogs("round 1");
        run.send("c").assertLogs("round 1", "round 2");
    }

    @Test
    void aGeneralizedAndJoinKeepsSpareArrivalsForLaterSets() {
        var run = Case.of("generalized-and-join");
        run.send("frame").send("frame").assertLogs();
        run.send("wheels").assertLogs("bicycle");
        run.send("wheels").send("wheels").assertLogs("bicycle", "bicycle");
    }
}
