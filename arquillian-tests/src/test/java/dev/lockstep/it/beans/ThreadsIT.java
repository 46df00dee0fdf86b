package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import java.util.HashMap;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

class ThreadsIT extends BeanTest {

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jarWithJpa("workers", Workers.class, Witness.class, Note.class);
    }

    @Test
    void manyTasksShareOneEntityManagerByTakingTurnsAndCommitWithTheScope() {
        jms.createQueue(tag);

        Answer instance = completed("""
                - transaction:
                    - {call: fanOut, with: {tag: "${tag}", tasks: 200}, into: a}
                    - {sql: "select 1 from note where id like :id", params: {id: "${tag}:%"}, into: b}
                    - set: {b: "${b.count}"}""");

        assertThat(instance.map("variables")).containsEntry("a", 1L).containsEntry("b", 400L);
        assertThat(notes()).hasSize(400);
        assertThat(jms.browse(tag)).containsExactly("done");
    }

    @Test
    void workOnOtherThreadsRollsBackWithTheScope() {
        jms.createQueue(tag);

        faulted("""
                - transaction:
                    - {call: fanOut, with: {tag: "${tag}", tasks: 5}}
                    - throw: changed.mind""", "changed.mind");

        assertThat(notes()).isEmpty();
        assertThat(jms.browse(tag)).isEmpty();
    }

    @Test
    void aFailureOnAnotherThreadIsTheStepsError() {
        faulted("- transaction: [{call: failLater, with: '${tag}'}]", "late.refusal");

        assertThat(notes()).isEmpty();
    }

    @Test
    void theExecutorRefusesWorkOnceItsStepHasEnded() {
        Answer instance = completed("""
                - transaction: [{call: keepExecutor, with: "${tag}"}]
                - {call: useKeptExecutor, with: "${tag}", into: a}
                - {call: keepExecutor, with: "${tag}"}
                - {call: useKeptExecutor, with: "${tag}", into: b}""");

        assertThat(instance.map("variables")).containsEntry("a", "refused").containsEntry("b", "refused");
        assertThat(notes()).isEmpty();
    }

    @Test
    void aMethodThatWouldWaitForItsOwnTaskIsToldAtOnce() {
        assertThat(faulted("- call: waitForTask", "step.failed").text("error.message"))
                .contains("Make it return a CompletionStage");
    }

    @Test
    void aStepRunsAsWhoeverStartedTheInstanceOnEveryThread() {
        String workflow = define("""
                - receive: go
                - transaction: [{call: lookAround, into: a}]
                - {call: lookAround, into: b}""");
        String id = rest.as("client").start(workflow, Map.of("tag", tag)).id();

        rest.message(id, "go", Map.of());

        Answer instance = ended(id, "completed");
        assertThat(instance.list("variables.a")).containsExactly(seen(id, "client", true), seen(id, "client", true));
        assertThat(instance.list("variables.b")).containsExactly(seen(id, "client", true), seen(id, "client", false));
    }

    @Test
    void aTaskThatOutlivesItsTimeoutWritesNothingAndLeavesNothingOnItsThread() {
        faulted("""
                - transaction: [{call: straggle, with: "${tag}"}]
                  timeout: 1s""", "transaction.timeout");

        eventually(() -> assertThat(completed("- {call: releaseStraggler, with: '${tag}', into: a}")
                        .at("variables.a"))
                .isEqualTo("refused"));
        assertThat(notes()).isEmpty();
        Answer next = completed("- transaction: [{call: lookAround, into: a}]");
        assertThat(next.list("variables.a")).containsOnly(seen(next.id(), "admin", true));
        assertHealthy();
    }

    private static Map<String, Object> seen(String instance, String user, boolean transaction) {
        Map<String, Object> seen = new HashMap<>(Map.of(
                "caller",
                user,
                "transaction",
                transaction,
                "logged",
                instance,
                "tenant",
                "tenant of " + user,
                "property",
                user));
        seen.put("stray", null);
        return seen;
    }
}
