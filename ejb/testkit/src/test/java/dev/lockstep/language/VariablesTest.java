package dev.lockstep.language;

import static dev.lockstep.core.interpreter.Status.COMPLETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.values.BadValue;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest extends Story {

    @Test
    void innerVariablesHideOuterOnesAndAreMadeAfreshEachTime() {
        expect(start("""
                vars: {n: 0}
                steps:
                  - while: n < 2
                    steps:
                      - sequence: [{log: "${outer} ${n}"}, {set: {n: 99}}]
                        vars: {outer: "${n}", n: "${n + 10}"}
                      - set: {n: "${n + 1}"}
                  - doWhile: n < 0
                    steps: [{log: "once ${n}"}]
                """), COMPLETED, "0 10", "1 11", "once 2");
    }

    @Test
    void setAssignsInOrderWithinMapsAndNeverAliases() {
        var instance = start("""
                vars: {a: {x: 1}, b: null, c: null}
                steps:
                  - set: {b: "${a}", b.x: 2, c.deep.y: "${b.x}"}
                  - log: ${[a, b, c]}
                """);

        expect(instance, COMPLETED, "[{\"x\":1},{\"x\":2},{\"deep\":{\"y\":2}}]");
    }

    @Test
    void aSetThatFailsLeavesNothingSoItsRetryCountsOnce() {
        var instance = start("""
                vars: {count: 0, divisor: 0, share: null}
                steps:
                  - set: {count: "${count + 1}", share: "${1 / divisor}"}
                """);
        expectFault(instance, "expression", "steps[0]");

        instance.retry(Map.of("divisor", 2));

        assertThat(instance.variables()).containsEntry("count", 1L).containsEntry("share", new BigDecimal("0.5"));
    }

    @Test
    void valuesKeepTheirTypesAndDigitsAcrossAWaitAndDataIsNeverEvaluated() {
        var instance = deploy("""
                input: {price: decimal, text: string, wait: {type: duration, default: 90s}}
                steps: [{receive: go}, {log: "${text} $${price} ${price * 3} ${wait} ${instance.key}"}, {log: 007}]
                """).start(Map.of("price", new BigDecimal("19.90"), "text", "${1 + 1} 東京"), "k1");

        expect(instance.send("go"), COMPLETED, "${1 + 1} 東京 ${price} 59.70 PT1M30S k1", "007");
    }

    @Test
    void errorsInVarsLabelsAndOutputAreFaultsThatCanBeRetried() {
        var instance = start("""
                vars: {a: 0, first: "${1 / a}", b: 0, c: 0}
                labels: {share: "${1 / b}", absent: null}
                steps: [{log: body, confirm: [{log: confirmed}]}]
                output: {share: "${1 / c}"}
                """);

        expectFault(instance, "expression", "vars");
        assertThatThrownBy(instance::skip)
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("not a step that can be skipped");
        expectFault(instance.retry(Map.of("first", 5)), "expression", "labels");
        expectFault(instance.retry(Map.of("b", 4)), "expression", "output", "body");
        expect(instance.retry(Map.of("c", 2)), COMPLETED, "body", "confirmed");
        assertThat(instance.labels()).isEqualTo(Map.of("share", "0.25"));
        assertThat(instance.variable("first")).isEqualTo(5L);
    }

    @Test
    void aConditionThatIsNotABoolIsAnError() {
        expectFault(start("vars: {n: 1}\nsteps: [{if: n, then: []}]"), "expression", "steps[0]");
    }

    @Test
    void switchTakesTheFirstEqualCaseAndNullIsACase() {
        expect(start("""
                steps:
                  - forEach: [1.0, null, other]
                    steps:
                      - switch: ${item}
                        cases:
                          - {is: 1, steps: [{log: one}]}
                          - {is: 1, steps: [{log: again}]}
                          - {is: null, steps: [{log: nothing}]}
                        default: [{log: default}]
                """), COMPLETED, "one", "nothing", "default");
    }

    @Test
    void aLongLogIsCutAndSaysSo() {
        var instance =
                deploy("input: {text: string}\nsteps: [{log: '${text}'}]").start(Map.of("text", "x".repeat(20_000)));

        assertThat(instance.logs().get(0)).hasSize(10_000).endsWith("...");
    }

    @Test
    void everyStepIsInTheHistoryByItsIdOrPath() {
        var instance = start("steps: [{if: true, then: [{id: note, send: q}, {persist: true}]}]");

        assertThat(instance.history())
                .filteredOn(entry -> entry.type().equals("step"))
                .extracting(entry -> entry.step() + " " + entry.message())
                .containsExactly("steps[0] if", "note send", "steps[0].then[1] persist");
    }
}
