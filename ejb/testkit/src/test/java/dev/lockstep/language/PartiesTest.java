package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.CANCELLED;
import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static dev.lockstep.core.interpreter.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.testkit.Refused;
import dev.lockstep.testkit.Response;
import dev.lockstep.testkit.SentMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartiesTest extends Story {
    private static final String CHILD = """
            workflow: child
            input: {n: int}
            steps:
              - if: n > 1
                then: [{try: [{receive: go}], finally: [{receive: tidy}]}]
            output: {double: "${n * 2}"}
            """;

    @Test
    void aChildYieldsItsOutputOrItsIdIfItIsNotAwaited() {
        engine.deploy(CHILD);

        var parent = start("""
                vars: {result: null, id: null}
                steps:
                  - {run: child, with: {n: 1}, into: result}
                  - {run: child, with: {n: 2}, into: id, wait: false}
                  - log: ${result.double} ${id}
                """);

        expect(parent, COMPLETED, "2 " + parent.children().get(1).id());
        expect(parent.children().get(1), WAITING);
    }

    @Test
    void aParentsCleanUpWaitsForItsCancelledChild() {
        engine.deploy(CHILD);
        var parent = start("steps: [{run: child, with: {n: 2}, onCancel: [{log: interrupted}], undo: [{log: undo}]}]");

        expect(parent.cancel(), WAITING);
        parent.children().get(0).send("tidy");

        expect(parent, CANCELLED, "interrupted");
    }

    @Test
    void aChildThatCompletesDespiteTheCancelIsUndone() {
        engine.deploy("workflow: child\nsteps: [{sequence: [], confirm: [{receive: confirmed}]}]");
        var parent = start("steps: [{run: child, undo: [{log: undo}]}]").cancel();

        parent.children().get(0).send("confirmed");

        expect(parent, CANCELLED, "undo");
    }

    @Test
    void aChildThatEndsOtherwiseIsAnError() {
        engine.deploy(CHILD);
        var parent = start("steps: [{run: child, with: {n: 2}}]");

        parent.children().get(0).terminate();

        expectFault(parent, "child.failed", "steps[0]");
    }

    @Test
    void aSignalFindsItsInstanceByIdKeyOrCorrelation() {
        var listener = engine.deploy("""
                workflow: listener
                vars: {m: null}
                steps: [{forEach: [1, 2, 3], steps: [{receive: hello, correlation: c7, into: m}, {log: "${m}"}]}]
                """).start(Map.of(), "k");

        deploy("""
                input: {id: string}
                steps:
                  - {signal: hello, instance: "${id}", body: id}
                  - {signal: hello, workflow: listener, key: k, body: key}
                  - {signal: hello, correlation: c7, body: correlation}
                """).start(Map.of("id", listener.id()));

        expect(listener, COMPLETED, "id", "key", "correlation");
    }

    @Test
    void aStringIsSentAsItIsAndAnythingElseAsJson() {
        start(
                "vars: {q: out}\nsteps: [{send: '${q}', body: 'a \"b\"'}, {send: out, body: {n: 1.50}, properties: {JMSXGroupID: g}}]");

        assertThat(sent("out")).containsExactly("a \"b\"", "{\"n\":1.50}");
        assertThat(engine.sent("out").get(1).properties()).isEqualTo(Map.of("JMSXGroupID", "g"));
    }

    @Test
    void aComputedPropertyThatIsNotPlainIsAnErrorAndNothingIsSent() {
        expectFault(start("steps: [{send: out, properties: {a: '${[1]}'}}]"), "expression", "steps[0]");
        assertThat(sent("out")).isEmpty();
    }

    @Test
    void aRequestThatIsSentAgainKeepsItsKeyAndTakesOnlyTheLatestReply() {
        var instance = start("vars: {r: null}\nsteps: [{request: q, into: r, timeout: 1m, retry: {}}, {log: '${r}'}]");
        pass("1m");
        List<SentMessage> requests = engine.sent("q");

        requests.get(0).reply("late");
        requests.get(1).reply("in time");

        expect(instance, COMPLETED, "in time");
        assertThat(requests.get(0).properties())
                .containsKey("idempotencyKey")
                .isEqualTo(requests.get(1).properties());
    }

    @Test
    void anHttpStatusIsAnErrorWithTheResponseAsItsData() {
        engine.endpoint("bank", call -> Response.of(402, Map.of("why", call.method() + " " + call.path())));

        expect(start("""
                steps:
                  - try: [{http: bank, path: /charges, body: {}}]
                    catch: [{error: http.status, as: e, steps: [{log: "${e.type} ${e.data.body.why}"}]}]
                """), COMPLETED, "http.status.402 POST /charges");
    }

    @Test
    void aBeanOutsideTheTransactionLetsOtherBranchesGoOn() {
        engine.nonTransactionalBean("render", call -> {
            call.takes(Duration.ofMinutes(1));
            return "pdf";
        });
        var instance = start(
                "vars: {r: null}\nsteps: [{parallel: [{call: render, into: r}, {log: meanwhile}]}, {log: '${r}'}]");

        pass("1m");

        expect(instance, COMPLETED, "meanwhile", "pdf");
    }

    @Test
    void aTaskKeepsItsPeopleAndFormAcrossASave() {
        engine.group("managers", "ann", "bob");
        var instance = start("""
                vars: {a: null}
                steps:
                  - {task: Approve, group: managers, exclude: ann, form: {ok: bool, note: {type: string, default: none}}, into: a}
                  - log: ${a.ok} ${a.note} ${a.by}
                """);

        assertThatThrownBy(() -> instance.task().complete("ann", Map.of("ok", true)))
                .isInstanceOf(Refused.class);
        instance.task().complete("bob", Map.of("ok", true));

        expect(instance, COMPLETED, "true none bob");
    }

    @Test
    void anAssigneeThatIsNullDoesNotOpenTheTaskToEveryone() {
        expectFault(
                start("vars: {boss: null}\nsteps: [{task: Approve, assignee: '${boss}'}]"), "expression", "steps[0]");
    }

    @Test
    void sqlBindsEachUseOfAParameter() {
        engine.sql("select", call -> List.of(Map.of("n", 1)));

        var instance = start(
                "vars: {r: null}\nsteps: [{sql: 'select :b, :a, :b', params: {a: null, b: \"'; --\"}, into: r}, {log: '${r.rows[0].n}'}]");

        expect(instance, COMPLETED, "1");
        assertThat(engine.statements().get(0).values()).containsExactly("'; --", null, "'; --");
    }
}
