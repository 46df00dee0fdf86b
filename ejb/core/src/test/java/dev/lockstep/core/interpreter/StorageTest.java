package dev.lockstep.core.interpreter;

import static dev.lockstep.core.interpreter.PlainHost.parse;
import static dev.lockstep.core.interpreter.PlainHost.start;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.Definition;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StorageTest {
    private final PlainHost host = new PlainHost();

    private static long bytesWrittenBy(String source, int items) {
        PlainHost host = new PlainHost();
        Definition definition = parse(source.replace("ITEMS", "lists.range(" + items + ")"));
        assertThat(host.settle(definition, start(definition)).status()).isEqualTo(Status.COMPLETED);
        assertThat(host.partsRead).isZero();
        return host.bytesWritten;
    }

    @Test
    void aTwoStepInstanceTakesFewBytes() {
        Definition definition = parse(
                "vars: {order: 1234567, total: 19.99}\nsteps: [{call: a}, {receive: paid, timeout: 1d}, {call: b}]");

        host.settle(definition, start(definition));

        assertThat(host.state).hasSizeLessThan(100);
    }

    @Test
    void anEndedStateKeepsNoFramesAndDropsTheirParts() {
        Definition definition = parse("""
                labels: {kind: test}
                steps: [{receive: go, vars: {big: '${lists.range(5000)}'}, undo: [{log: '${big}'}]}]
                output: {a: 1}
                """);
        Execution waiting = host.settle(definition, start(definition));
        assertThat(host.parts).hasSize(1);

        host.post("go", null);
        Execution ended = host.settle(definition, waiting);

        assertThat(host.parts).isEmpty();
        assertThat(host.state).hasSizeLessThan(30);
        assertThat(ended.output()).isEqualTo(Map.of("a", 1L));
        assertThat(ended.labels()).isEqualTo(Map.of("kind", "test"));
    }

    @Test
    void whatACommittingLoopWritesGrowsNoFasterThanItsList() {
        for (String source : List.of(
                "steps: [{forEach: '${ITEMS}', steps: [{transaction: []}]}]",
                "vars: {o: {all: '${ITEMS}'}}\nsteps: [{forEach: '${o.all}', steps: [{transaction: [{set: {o.last: '${item}'}}]}]}]",
                "vars: {all: '${ITEMS}'}\nsteps: [{forEach: '${all}', steps: [{transaction: [], confirm: [{transaction: [{log: '${all[item]}'}]}]}]}]")) {
            assertThat(bytesWrittenBy(source, 8000)).as(source).isLessThan(bytesWrittenBy(source, 2000) * 9 / 2);
        }
    }

    @Test
    void aNodeThatHasNeverSeenThePartsReadsThemFromStorage() {
        Definition definition = parse("""
                vars: {all: '${lists.range(1000)}'}
                steps:
                  - {forEach: '${all}', steps: [{sequence: [], undo: [{log: '${all[item]}'}]}]}
                  - receive: never
                """);
        host.settle(definition, start(definition));
        PartStore.forgetAll();

        Execution execution = host.load(definition);
        assertThat(host.partsRead).isEqualTo(host.parts.size()).isGreaterThan(5);
        execution.cancel(null, host);
        host.settle(definition, execution);

        assertThat(host.logs)
                .isEqualTo(
                        IntStream.range(0, 1000).mapToObj(i -> "" + (999 - i)).toList());
        assertThat(host.parts).hasSize(1);
    }

    @Test
    void tenThousandBranchesTakeAMessageEachOldestFirstAndJoinOnce() {
        Definition definition = parse("""
                vars: {matched: 0}
                steps:
                  - forEach: ${lists.range(10000)}
                    concurrency: all
                    vars: {m: null}
                    steps:
                      - {receive: answer, into: m, timeout: 1d}
                      - {if: m == item, then: [{set: {matched: '${matched + 1}'}}]}
                  - log: joined ${matched}
                """);
        Execution execution = host.settle(definition, start(definition));
        IntStream.range(0, 10_000).forEach(i -> host.post("answer", i));

        host.settle(definition, execution);

        assertThat(host.logs).containsExactly("joined 10000");
    }

    @Test
    void aStatePastItsSizeIsAnErrorAtTheStepThatWouldGrowIt() {
        Definition definition = parse("""
                input: {text: string}
                steps:
                  - try:
                      - forEach: ${lists.range(100)}
                        concurrency: all
                        vars: {shared: '${text}', own: null}
                        steps: [{id: grow, set: {own: '${text}${item}'}}, {receive: never}]
                    catch: [{error: limit, as: e, steps: [{log: '${e.step}'}]}]
                """);

        host.settle(definition, Execution.start(definition, Map.of("text", "x".repeat(1 << 20)), PlainHost.WHO));

        assertThat(host.logs).containsExactly("grow");
    }

    @Test
    void aLargeValueThatIsReplacedOverAndOverNeverAddsUpToTheLimit() {
        Definition definition = parse(
                "input: {text: string}\nvars: {v: null}\nsteps: [{forEach: '${lists.range(200)}', steps: [{set: {v: '${text}${item}'}}]}]");

        Execution execution = host.settle(
                definition, Execution.start(definition, Map.of("text", "x".repeat(1 << 20)), PlainHost.WHO));

        assertThat(execution.status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void tooManyLiveStepsAreAFaultThatCanStillBeCancelled() {
        Definition definition =
                parse("steps: [{forEach: '${lists.range(130000)}', concurrency: all, steps: [{receive: a}]}]");
        Execution execution = host.settle(definition, start(definition));

        assertThat(execution.error().type()).isEqualTo("limit");
        execution.cancel(null, host);
        assertThat(host.settle(definition, execution).status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void theVariablesOfANoPersistReachNoSavedState() {
        Definition definition =
                parse("steps: [{noPersist: [{call: a, with: '${pin}'}], vars: {pin: sesame}}, {receive: go}]");
        host.pulse = () -> Host.Pulse.YIELD;
        Execution execution = start(definition);
        while (execution.status() == Status.RUNNING) {
            execution.run(host, Pace.FREE);
            assertThat(new String(execution.save().state(), ISO_8859_1)).doesNotContain("sesame");
        }

        assertThat(host.effects).containsExactly("a");
    }
}
