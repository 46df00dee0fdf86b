package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The test server's users are named after their one role, which serves as their group. Admin is in all. */
class TasksIT extends EngineTest {
    private static final Map<String, Boolean> YES = Map.of("approved", true);

    @Test
    void onlyTheAssigneeMayAnswerAndTheAnswerSaysWhoDid() {
        String id = approval("assignee: client");
        String task = taskOf(id);

        assertThat(rest.post(task + "/complete", YES).expect(403).text("detail"))
                .contains("client");
        assertThat(rest.all("/api/tasks?mine=true&instance=" + id)).isEmpty();
        assertThat(rest.as("client").all("/api/tasks?mine=true&instance=" + id)).hasSize(1);
        assertThat(rest.as("client")
                        .post(task + "/complete", Map.of("approved", true, "by", "admin"))
                        .expect(422)
                        .text("detail"))
                .contains("by");
        Answer done = rest.as("client").post(task + "/complete", YES).expect(200);

        assertThat(done.map("variables.answer"))
                .containsEntry("approved", true)
                .containsEntry("by", "client")
                .containsKey("at");
        rest.as("client").post(task + "/complete", YES).expect(404);
    }

    @Test
    void aGroupsTaskIsNotForOutsidersNorForThoseExcluded() {
        rest.as("client")
                .post(taskOf(approval("group: operator")) + "/complete", YES)
                .expect(403);

        String task = taskOf(approval("group: client, exclude: [admin]"));
        rest.post(task + "/claim").expect(403);
        rest.post(task + "/reassign", Map.of("assignee", "admin")).expect(409);
        rest.as("client").post(task + "/complete", YES).expect(200);
    }

    @Test
    void aClaimKeepsOthersOffUntilTheTaskIsReassigned() {
        String id = approval("group: client");
        String task = taskOf(id);

        assertThat(rest.as("client").post(task + "/claim").expect(200).text("claimedBy"))
                .isEqualTo("client");
        rest.post(task + "/complete", YES).expect(409);
        rest.as("operator")
                .post(task + "/reassign", Map.of("assignee", "admin"))
                .expect(200);
        rest.as("client").post(task + "/complete", YES).expect(403);
        rest.post(task + "/complete", YES).expect(200);

        assertThat(history(id)).extracting("type").containsSubsequence("claimed", "reassigned", "answered");
    }

    @Test
    void ofManyAnswersAtOnceOneCounts() throws Exception {
        String task = taskOf(approval("group: client"));

        assertThat(together(12, n -> rest.post(task + "/complete", YES).status()))
                .containsOnly(200, 404)
                .containsOnlyOnce(200);
    }

    @Test
    void aTimeoutOrACancelWithdrawsTheTask() {
        String timedOut = approval("timeout: 200ms");
        String cancelled = approval("group: client");

        control(cancelled, "cancel", Map.of());

        assertThat(rest.awaitStatus(timedOut, "faulted").text("error.type")).isEqualTo("timeout");
        assertThat(rest.all("/api/tasks?instance=" + timedOut)).isEmpty();
        assertThat(rest.all("/api/tasks?instance=" + cancelled)).isEmpty();
    }

    @Test
    void anAnswerThatATimeoutHasOvertakenIsRefusedAndNotLost() throws Exception {
        String id = approval("timeout: 1500ms");
        String task = taskOf(id);
        control(id, "suspend", Map.of()).expect(200);
        Thread.sleep(1500);

        assertThat(rest.post(task + "/complete", YES).expect(409).text("detail"))
                .contains("suspended");

        assertThat(control(id, "resume", Map.of()).text("error.type")).isEqualTo("timeout");
    }

    private String approval(String options) {
        return rest.start(deploy(
                        "vars: {answer: null}\nsteps: [{task: Approve, form: {approved: bool}, into: answer, %s}]"
                                .formatted(options)))
                .id();
    }

    private String taskOf(String instance) {
        return "/api/tasks/" + rest.get("/api/tasks?instance=" + instance).text("items.0.id");
    }
}
