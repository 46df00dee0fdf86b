package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Archives;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Test;

class StepBeansIT extends BeanTest {

    @Deployment(testable = false)
    static Archive<?> beans() {
        return Archives.jarWithJpa("notes", Notes.class, Shouter.class, Loaders.class, Note.class);
    }

    @Test
    void aRecordGoesInAndComesBackWithItsDigitsAndTypes() {
        Answer instance = completed("""
                - call: doubleLoan
                  with: {amount: 0.10, from: '2030-01-31T09:30:00Z', for: 1d}
                  into: a
                - set:
                    b: ${a.from + a['for']}""");

        assertThat(instance.at("variables.a.amount")).isEqualTo(new BigDecimal("0.20"));
        assertThat(instance.text("variables.b")).isEqualTo("2030-02-02T09:30:00Z");
    }

    @Test
    void inputThatDoesNotFitNamesTheField() {
        Answer instance = faulted("- {call: doubleLoan, with: {amount: much}}", "step.failed");

        assertThat(instance.text("error.message")).contains("'doubleLoan'", "'with.amount'", "'much'");
    }

    @Test
    void aStepKnowsItsInstanceAndItsAttempt() {
        Answer instance = completed("- {id: ask, call: context, into: a, retry: {attempts: 2, delay: 1ms}}");

        assertThat(instance.list("variables.a"))
                .containsExactly(instance.id(), instance.text("workflow"), "ask", 2L, "admin");
    }

    @Test
    void localViewsSingletonsAndPlainBeansAllServe() {
        Answer instance = completed("""
                - {call: shout, with: hey, into: a}
                - {call: seesOwnClasses, into: b}
                - {call: plainDestroyed, into: c}
                - set: {a: "${[a, b, c]}"}
                - {call: plainDestroyed, into: c}""");

        assertThat(instance.list("variables.a")).containsExactly("hey!", true, (Long) instance.at("variables.c") - 1);
    }

    @Test
    void aPlainBeanGetsItsResources() {
        assertThat(completed("- {call: plainDatabase, into: a}").text("variables.a"))
                .isEqualTo("PostgreSQL");
    }

    @Test
    void jpaAndSqlSeeEachOthersWritesWithinOneTransaction() {
        Answer instance = completed("""
                - transaction:
                    - {call: write, with: {tag: "${tag}", text: by JPA}}
                    - sql: update note set text = text || ', then SQL' where id = :id
                      params: {id: "${tag}:1"}
                    - {call: read, with: "${tag}", into: a}""");

        assertThat(instance.text("variables.a.text")).isEqualTo("by JPA, then SQL");
        assertThat(notes()).containsExactly("by JPA, then SQL");
    }

    @Test
    void aConstraintBrokenThroughJpaFailsThatStep() {
        Answer instance = faulted("""
                - {id: blank, call: write, with: {tag: "${tag}"}}
                - log: too late""", "data.constraint");

        assertThat(instance.text("error.step")).isEqualTo("blank");
    }

    @Test
    void aStepFailureIsCaughtWithItsDataLeavesNothingAndIsNotLogged() {
        Answer instance = completed("""
                - {call: write, with: {tag: "${tag}", text: earlier}}
                - try:
                    - {call: writeThen, with: {tag: "${tag}", how: failure}}
                  catch:
                    - {error: stock, as: e, steps: [set: {a: "${e}"}]}""");

        assertThat(instance.map("variables.a"))
                .containsEntry("type", "stock.short")
                .containsEntry("message", "Only 2 left of " + tag)
                .containsEntry("data", Map.of("left", 2L));
        assertThat(notes()).containsExactly("earlier");
        assertThat(server.log()).doesNotContain("Only 2 left of " + tag);
    }

    @Test
    void aCheckedExceptionRollsBackThoughTheContainerWouldCommit() {
        assertRollsBack("{call: writeThen, with: {tag: '${tag}', how: checked}}", "IOException: the disk is full");
    }

    @Test
    void anyOtherExceptionRollsBackAndIsNamed() {
        assertRollsBack(
                "{call: writeThen, with: {tag: '${tag}', how: unchecked}}",
                "failed: java.lang.IllegalStateException: out of order");
        assertRollsBack(
                "{call: plainWriteThenThrow, with: '${tag}'}", "failed: java.lang.IllegalStateException: out of order");
    }

    @Test
    void aBeanThatReturnsWithTheTransactionMarkedHasFailed() {
        assertRollsBack("{call: writeThen, with: {tag: '${tag}', how: mark}}", "marked the transaction for rollback");
    }

    @Test
    void aSwallowedSqlErrorTakesTheMessageBackWithTheRow() {
        second.execute(Note.TABLE);
        for (String datasource : List.of("Lockstep", "second")) {
            String queue = unique("swallowed");

            Answer instance = faulted("""
                    - transaction:
                        - {call: swallow, with: {tag: "${tag}", datasource: %s}}
                        - {send: %s, body: done}""".formatted(datasource, queue), "step.failed");

            assertThat(instance.text("error.message")).contains("caught an SQL error");
            assertThat(jms.browse(queue)).isEmpty();
        }
        assertThat(notes()).isEmpty();
        assertThat(second.count("note WHERE id = ?", tag + ":1")).isZero();
        assertHealthy();
    }

    @Test
    void aBeanThatIsNotTransactionalIsUndoneOnlyWhenItMayHaveDoneItsWork() {
        String steps = """
                - try:
                    - {call: charge, with: %s, undo: [log: refunded]}
                    - throw: later
                  catch:
                    - {as: e, steps: [log: "${e.type}", compensate: true]}""";

        assertThat(rest.logs(completed(steps.formatted("fine")).id())).containsExactly("later", "refunded");
        assertThat(rest.logs(completed(steps.formatted("declined")).id())).containsExactly("card.declined");
        assertThat(rest.logs(completed(steps.formatted("broken")).id())).containsExactly("step.failed", "refunded");
    }

    @Test
    void aBeanThatIsNotTransactionalIsRefusedInsideATransaction() {
        Answer refusal = rest.with("Content-Type", "application/yaml")
                .post("/api/workflows", """
                workflow: misplaced
                steps:
                  - transaction:
                      - {call: charge, with: fine}""")
                .expect(422);

        assertThat(refusal.at("problems.0.line")).isEqualTo(4L);
        assertThat(refusal.text("problems.0.message")).contains("'charge' is not transactional");
    }

    private void assertRollsBack(String step, String message) {
        assertThat(faulted("- " + step, "step.failed").text("error.message")).contains(message);
        assertThat(notes()).isEmpty();
    }
}
