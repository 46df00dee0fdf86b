package dev.lockstep.core.interpreter;

import static dev.lockstep.core.interpreter.PlainHost.parse;
import static dev.lockstep.core.interpreter.PlainHost.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProbeTest {
    private final PlainHost host = new PlainHost();

    private Execution stepThrough(String source, Probe probe) {
        Execution execution = start(parse(source));
        while (execution.status() == Status.RUNNING) {
            execution.run(host, execution.next() == null ? Pace.APPROACH : Pace.LONE, probe);
        }
        return execution;
    }

    private Map<String, Map<String, Object>> variablesByStep(String source) {
        Map<String, Map<String, Object>> seen = new HashMap<>();
        stepThrough(source, scope -> seen.put(scope.label(), scope.variables()));
        return seen;
    }

    @Test
    void eachTryOfEachStepIsShownOnceAndBeforeItsEffect() {
        List<String> shown = new ArrayList<>();

        stepThrough("""
                steps:
                  - {id: first, call: a}
                  - id: both
                    transaction: [{id: inner, call: b}]
                  - {id: loop, forEach: [1, 2], steps: [{id: item, log: x}]}
                  - {id: again, throw: oops, retry: {attempts: 2}}
                """, scope -> shown.add(scope.label() + host.effects + scope.enclosure()));

        assertThat(shown)
                .containsExactly(
                        "first[]NONE",
                        "both[a]NONE",
                        "inner[a]TRANSACTION",
                        "loop[a, b]NONE",
                        "item[a, b]NONE",
                        "item[a, b]NONE",
                        "again[a, b]NONE",
                        "again[a, b]NONE");
    }

    @Test
    void aStepSeesLoopVariablesLocalsAndTheCaughtErrorButNotItsOwnVarsYet() {
        var seen = variablesByStep("""
                vars: {n: 1}
                steps:
                  - forEach: [7]
                    steps:
                      - id: outer
                        vars: {n: 2}
                        try: [{throw: oops}]
                        catch: [{as: e, steps: [{id: inner, log: x}]}]
                """);

        assertThat(seen.get("outer")).isEqualTo(Map.of("n", 1L, "item", 7L));
        assertThat(seen.get("inner")).containsOnlyKeys("n", "item", "e").containsEntry("n", 2L);
    }

    @Test
    void anUndoSeesOnlyItsCopyOfTheVariables() {
        var seen = variablesByStep("""
                vars: {n: 1, other: 1}
                steps:
                  - {call: a, undo: [{id: back, log: "${n}"}]}
                  - set: {n: 2}
                  - cancel: enough
                """);

        assertThat(seen.get("back")).isEqualTo(Map.of("n", 1L));
    }

    @Test
    void anAssignmentBeforeAStepReachesTheVariableThatItsOwnVarsAreMadeFrom() {
        Execution done = stepThrough("""
                vars: {n: 1}
                steps: [{vars: {n: "${n + 1}"}, log: "${n}"}]
                """, scope -> scope.assign(Map.of("n", 10)));

        assertThat(host.logs).containsExactly("11");
        assertThat(done.variables()).isEqualTo(Map.of("n", 10L));
    }

    @Test
    void anUnknownVariableIsRefusedAndIsNoErrorOfTheWorkflow() {
        assertThatThrownBy(() ->
                        stepThrough("vars: {total: 1}\nsteps: [{log: a}]", scope -> scope.assign(Map.of("totl", 2))))
                .hasMessageContaining("There is no variable 'totl'")
                .hasMessageContaining("total");
    }
}
