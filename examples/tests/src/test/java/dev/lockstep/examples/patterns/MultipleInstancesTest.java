package dev.lockstep.examples.patterns;

import static dev.lockstep.core.interpreter.Status.COMPLETED;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MultipleInstancesTest {
    @Test
    void copiesWithoutAJoinOutliveTheInstanceThatStartedThem() {
        Case.of("instances-without-join", Map.of("names", List.of("a", "b")))
                .assertStatus(COMPLETED)
                .assertOpen("review a", "review b");
    }

    @Test
    void aFixedNumberOfCopiesSplitAndJoin() {
        var run = Case.of("fixed-instances").assertOpen("sign 1", "sign 2", "sign 3");
        run.finish("sign 3").finish("sign 1").assertOpen("sign 2");
        run.finish("sign 2").assertOpen("file");
    }

    @Test
    void theDataSaysHowManyCopiesMustJoin() {
        var run = Case.of("counted-instances", Map.of("count", 2)).assertOpen("sample 0", "sample 1");
        run.finish("sample 1").assertOpen("sample 0");
        run.finish("sample 0").assertOpen("report");
    }

    @Test
    void theCopiesLeftAfterEnoughHaveEndedAreCancelled() {
        var run = Case.of("counted-instances", Map.of("count", 4, "enough", 2));
        run.finish("sample 2").assertOpen("sample 0", "sample 1", "sample 3");
        run.finish("sample 0").assertOpen("report");
    }

    @Test
    void aCopyThatIsAddedLaterIsWaitedForToo() {
        var run = Case.of("growing-instances").send("add", "a").send("add", "b");
        run.finish("review a").send("add", "c").assertOpen("review b", "review c");
        run.finish("review b").assertOpen("review c");
        run.finish("review c").assertOpen("decide");
    }

    @Test
    void aDynamicPartialJoinGoesOnAtItsConditionAndTakesNoMoreCopies() {
        var run = Case.of("growing-instances", Map.of("enough", 2))
                .send("add", "a")
                .send("add", "b");
        run.finish("review a").send("add", "c").finish("review c").assertOpen("review b", "decide");
        run.send("add", "d").finish("review b").assertOpen("decide");
    }

    @Test
    void cancellingTheCopiesSkipsWhatFollowsThem() {
        var run = Case.of("stop-instances").finish("test 1").assertOpen("test 2", "test 3");
        run.send("abort").assertOpen().assertLogs("aborted");
    }

    @Test
    void completingTheCopiesEarlyStartsWhatFollowsThem() {
        Case.of("stop-instances").finish("test 1").send("enough").assertOpen("report");
    }
}
