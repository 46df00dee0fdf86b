package dev.lockstep.examples.patterns;

import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatesAndTriggersTest {
    @Test
    void theFirstEventMakesADeferredChoiceAndTheOthersAreWithdrawn() {
        Case.of("deferred-choice").finish("answer").assertLogs("answered").assertStatus(COMPLETED);
        Case.of("deferred-choice").send("withdrawn").assertLogs("withdrawn").assertOpen();
        var ignored = Case.of("deferred-choice");
        ignored.engine().advance(Duration.ofDays(1));
        ignored.assertLogs("expired").assertOpen();
    }

    @Test
    void interleavedTasksRunOnceEachInAnyOrderAndNeverTogether() {
        var run = Case.of("interleaved-routing");
        run.send("next", "pack").send("next", "invoice").assertOpen("pack");
        run.finish("pack").assertOpen("invoice");
        run.finish("invoice").send("next", "pack").assertOpen();
        run.send("next", "pick").finish("pick").assertStatus(COMPLETED);
    }

    @Test
    void interleavedTasksKeepTheirPartialOrder() {
        var run = Case.of("interleaved-routing", Map.of("after", Map.of("pack", "pick")));
        run.send("next", "pack").assertOpen();
        run.send("next", "pick").finish("pick").send("next", "pack").assertOpen("pack");
    }

    @Test
    void aTaskIsOpenOnlyWhileItsMilestoneHolds() {
        var run = Case.of("milestone").assertOpen("book");
        run.finish("book").finish("change seat").assertOpen("board", "change seat");
        run.finish("board").assertOpen("fly");
    }

    @Test
    void aBranchWaitsUntilTheOtherHasLeftTheCriticalSection() {
        var run = Case.of("critical-section");
        run.finish("prepare b").finish("prepare a").assertOpen("read b");
        run.finish("read b").assertOpen("write b");
        run.finish("write b").assertOpen("read a");
        run.finish("read a").finish("write a").assertStatus(COMPLETED);
        assertThat(run.engine().deadLetters()).isEmpty();
    }

    @Test
    void aTransientTriggerThatComesEarlyIsLost() {
        var run = Case.of("transient-trigger").send("alarm").send("arm").assertOpen();
        run.send("alarm").assertOpen("respond");
    }

    @Test
    void aPersistentTriggerThatComesEarlyIsKept() {
        Case.of("persistent-trigger").send("paid").finish("pack").assertOpen("ship");
        Case.of("persistent-trigger").finish("pack").assertOpen();
    }
}
