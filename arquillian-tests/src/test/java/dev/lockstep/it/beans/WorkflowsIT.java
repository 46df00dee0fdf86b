package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Archives;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkflowsIT extends BeanTest {
    private final String workflow = unique("payable");

    @Deployment(testable = false)
    static Archive<?> application() {
        return Archives.war("callers", Callers.class, Desk.class)
                .addAsLibrary(Archives.jarWithJpa("notes", Note.class));
    }

    @BeforeEach
    void defineWorkflow() {
        rest.deploy("""
                workflow: %s
                input: {total: decimal}
                vars: {payment: null}
                steps:
                  - {receive: paid, correlation: "${instance.key}", into: payment}
                output:
                  left: ${total - payment.total}""".formatted(workflow));
    }

    @Test
    void outsideATransactionACallRunsTheInstanceOn() {
        assertThat(call("start")).isEqualTo("WAITING null");
        assertThat(call("start")).isEqualTo("WAITING null");
        assertThat(call("pay by correlation")).isEqualTo("COMPLETED {left=19.80}");

        assertThat(instances()).hasSize(1);
    }

    @Test
    void aMessageThatComesFirstIsKeptOnce() {
        assertThat(call("pay")).isEqualTo("stored");
        assertThat(call("pay")).isEqualTo("stored");

        assertThat(call("start")).isEqualTo("COMPLETED {left=19.80}");
    }

    @Test
    void eachRefusalHasItsOwnException() {
        assertThat(call("start wrongly")).startsWith("Refused").contains("total");
        assertThat(post("nothing", tag, "", "start")).startsWith("NotFound");
        assertThat(post(workflow, "0b9d3c1e-7a4f-7a52-9d55-0c6f2f1d8e11", "", "pay by id"))
                .startsWith("NotFound");
        call("start");
        assertThat(call("start otherwise")).startsWith("Conflict");
        call("pay");
        assertThat(post(workflow, id(), "", "pay by id")).startsWith("Conflict");
    }

    @Test
    void inATransactionTheStepsRunAfterItsCommit() {
        assertThat(call("start", "commit")).isEqualTo("RUNNING null");
        rest.awaitStatus(id(), "waiting");

        assertThat(call("pay", "commit")).isEqualTo("stored");

        assertThat(ended(id(), "completed").at("output.left")).isEqualTo(new BigDecimal("19.80"));
        assertThat(notes()).containsExactly("pay", "start");
    }

    @Test
    void aRolledBackCallerLeavesNoInstanceAndNoMessage() {
        call("start", "rollback");
        call("pay", "rollback");
        assertThat(instances()).isEmpty();
        assertThat(notes()).isEmpty();

        assertThat(call("start")).isEqualTo("WAITING null");
    }

    @Test
    void aCaughtRefusalLeavesTheCallersTransactionUsable() {
        call("start");

        assertThat(call("start otherwise", "commit")).startsWith("Conflict");
        assertThat(call("start wrongly", "commit")).startsWith("Refused");

        assertThat(notes()).containsExactly("start otherwise", "start wrongly");
    }

    @Test
    void aStepStartsAnInstanceInItsOwnTurnUnderItsOwnCallersName() {
        String step = "{call: startFromStep, with: {workflow: %s, key: '${tag}'}}".formatted(workflow);

        faulted("- transaction: [%s, throw: changed.mind]".formatted(step), "changed.mind");
        assertThat(instances()).isEmpty();
        completed("- " + step);

        rest.awaitStatus(id(), "waiting");
        assertThat(rest.get("/api/instances/" + id() + "/history").text("items.0.actor"))
                .isEqualTo("admin");
    }

    @Test
    void theSharedApiLeavesAnApplicationsOwnJsonBindingAlone() {
        assertThat(rest.anonymous().get("/callers/any/any").expect(200).body()).isEqualTo("{}");
    }

    private String call(String what) {
        return post(workflow, tag, "", what);
    }

    private String call(String what, String ending) {
        return post(workflow, tag, "?transaction=" + ending, what);
    }

    private String post(String name, String key, String query, String what) {
        return rest.anonymous()
                .post("/callers/" + name + "/" + key + query, what)
                .expect(200)
                .body();
    }

    private List<Map<String, Object>> instances() {
        return rest.all("/api/instances?workflow=" + workflow);
    }

    private String id() {
        return (String) instances().get(0).get("id");
    }
}
