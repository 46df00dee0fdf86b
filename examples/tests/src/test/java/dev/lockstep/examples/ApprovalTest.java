package dev.lockstep.examples;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.testkit.Refused;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import dev.lockstep.testkit.TestTask;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApprovalTest {
    private final TestEngine engine = new TestEngine().group("directors", "director");
    private final TestInstance request =
            engine.start(Path.of("../approval/approval.yaml"), Map.of("subject", "a new supplier"));

    @Test
    void twoApprovalsDecideAndTheThirdTaskIsWithdrawn() {
        vote("security", true);
        vote("finance", true);

        assertDecided(true, "security", "finance");
    }

    @Test
    void twoObjectionsRejectIt() {
        vote("legal", false);
        vote("finance", false);

        assertDecided(false, "legal", "finance");
    }

    @Test
    void theThirdReviewerBreaksATie() {
        vote("finance", true);
        vote("legal", false);
        vote("security", true);

        assertDecided(true, "finance", "security");
    }

    @Test
    void aReviewerCannotVoteForAnother() {
        assertThatThrownBy(() -> taskOf("legal").complete("finance", Map.of("approved", true)))
                .isInstanceOf(Refused.class);
        assertThat(request.tasks()).hasSize(3);
    }

    @Test
    void anUndecidedRequestGoesToADirectorOnceWithTheVotesSoFar() {
        vote("finance", true);
        engine.advance(ofDays(2));
        engine.restart();
        assertThat(request.tasks()).hasSize(2);
        engine.advance(ofDays(1));

        assertThat(request.task().with()).isEqualTo(Map.of("approvers", List.of("finance"), "objectors", List.of()));
        request.task().complete("director", Map.of("approved", false));
        assertDecided(false, "director");
    }

    private void vote(String reviewer, boolean approved) {
        taskOf(reviewer).complete(reviewer, Map.of("approved", approved));
    }

    private TestTask taskOf(String reviewer) {
        return request.tasks().stream()
                .filter(task -> reviewer.equals(task.assignee()))
                .findFirst()
                .orElseThrow();
    }

    private void assertDecided(boolean approved, String... by) {
        assertThat(request.output()).isEqualTo(Map.of("approved", approved, "decidedBy", List.of(by)));
        assertThat(engine.tasks()).isEmpty();
    }
}
