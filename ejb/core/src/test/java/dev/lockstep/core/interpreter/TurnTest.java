package dev.lockstep.core.interpreter;

import static dev.lockstep.core.interpreter.PlainHost.parse;
import static dev.lockstep.core.interpreter.PlainHost.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.core.language.Definition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TurnTest {
    private final PlainHost host = new PlainHost();

    private List<String> turn(Execution execution, Pace pace) {
        host.effects.clear();
        execution.run(host, pace);
        return List.copyOf(host.effects);
    }

    @Test
    void aFreeTurnCommitsOnlyWhereTheLanguageSaysSo() {
        Execution execution = start(parse("""
                steps:
                  - call: a
                  - transaction: [{call: b}]
                  - log: same turn
                  - call: c
                  - persist: true
                  - call: d
                  - {call: e, timeout: 1s}
                  - {transaction: [{call: f}], isolation: serializable}
                """));

        assertThat(turn(execution, Pace.FREE)).containsExactly("a", "b");
        assertThat(host.logs).containsExactly("same turn");
        assertThat(turn(execution, Pace.FREE)).containsExactly("c");
        assertThat(turn(execution, Pace.FREE)).containsExactly("d");
        assertThat(turn(execution, Pace.FREE)).isEmpty();
        assertThat(execution.next()).isEqualTo(new Unit("steps[6]", Duration.ofSeconds(1), "timeout", null));
        assertThat(turn(execution, Pace.LONE)).containsExactly("e");
        assertThat(execution.next().isolation()).isEqualTo(Unit.Isolation.SERIALIZABLE);
        assertThat(turn(execution, Pace.LONE)).containsExactly("f");
        assertThat(execution.status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void anApproachStopsBeforeTheUnitAndTheStateRemembersIt() {
        Definition definition = parse("steps: [{log: a}, {id: pay, transaction: [{call: b}], timeout: 5s}]");
        Execution execution = start(definition);

        assertThat(turn(execution, Pace.APPROACH)).isEmpty();
        host.save(execution);

        assertThat(host.load(definition).next())
                .isEqualTo(new Unit("pay", Duration.ofSeconds(5), "transaction.timeout", null));
    }

    @Test
    void aHarmlessErrorIsRaisedInPlaceUnlessItIsInsideATransaction() {
        host.failure = StepError.harmless(WorkflowError.of("queue.unknown", "gone"));
        Execution outside = start(parse("steps: [{try: [{send: q}], catch: [{steps: [{log: caught}]}]}]"));
        Execution inside = start(parse("steps: [{transaction: [{try: [{send: q}], catch: [{}]}]}]"));

        outside.run(host, Pace.FREE);

        assertThat(host.logs).containsExactly("caught");
        assertThatThrownBy(() -> inside.run(host, Pace.FREE)).isInstanceOf(Rollback.class);
    }

    @Test
    void aMissingRowCanBeCaughtInsideATransaction() {
        host.failure = StepError.harmless(WorkflowError.of("data.notFound", "gone"));
        Execution execution = start(parse("steps: [{transaction: [{try: [{call: a}], catch: [{}]}]}]"));

        execution.run(host, Pace.FREE);

        assertThat(execution.status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void anEndlessLoopInsideATransactionEndsWhenTheTurnIsOverdue() {
        Execution execution = start(parse("steps: [{transaction: [{while: true, steps: []}]}]"));
        int[] pulses = {0};
        host.pulse =
                () -> ++pulses[0] < 10 ? Host.Pulse.STEADY : pulses[0] < 5000 ? Host.Pulse.YIELD : Host.Pulse.OVERDUE;

        Rollback rollback = catchThrowableOfType(Rollback.class, () -> execution.run(host, Pace.FREE));

        assertThat(rollback.error().type()).isEqualTo("transaction.timeout");
    }

    @Test
    void anEndlessLoopYieldsAndStopsAddingToTheHistory() {
        for (String body : List.of("[]", "[{set: {n: '${n + 1}'}}, {try: [{throw: a}], catch: [{}]}]")) {
            Definition definition = parse("vars: {n: 0}\nsteps: [{while: true, steps: " + body + "}]");
            host.pulse = () -> Host.Pulse.YIELD;
            host.history.clear();
            host.save(start(definition));
            for (int turn = 0; turn < 500; turn++) {
                Execution execution = host.load(definition);
                execution.run(host, Pace.FREE);
                host.save(execution);
            }

            assertThat(host.load(definition).status()).isEqualTo(Status.RUNNING);
            assertThat(host.history).hasSize(body.equals("[]") ? 1 : 41);
        }
    }

    @Test
    void aCommittingLoopStopsAddingToTheHistoryToo() {
        Definition definition = parse("""
                vars: {n: 0}
                steps:
                  - while: n < 300
                    steps: [{transaction: [{sql: select 1}]}, {transaction: [{set: {n: '${n + 1}'}}]}]
                """);

        host.settle(definition, start(definition));

        // The while, three steps that touch a resource, the set, and the end.
        assertThat(host.history).hasSize(1 + 3 * 100 + 10 + 1);
    }

    @Test
    void aLoopThatLogsKeepsEveryEntryAndYieldsBetween() {
        Definition definition = parse("steps: [{forEach: '${lists.range(2500)}', steps: [{log: '${item}'}]}]");
        Execution execution = start(definition);

        execution.run(host, Pace.FREE);
        assertThat(host.history).hasSize(1000);
        host.settle(definition, execution);

        assertThat(host.logs).hasSize(2500).endsWith("2499");
    }

    @Test
    void aHostsFaultPassesEveryCatchAndRetry() {
        Definition definition = parse("steps: [{try: [{id: a, call: a, retry: {}}], catch: [{}]}]");
        Execution execution = start(definition);
        execution.run(host, Pace.APPROACH);

        execution.fault(WorkflowError.of("step.failed", "It killed its node."), host);

        assertThat(execution.error().step()).isEqualTo("a");
        assertThat(execution.liveSteps()).containsExactly("a");
        execution.retry(Map.of(), false, host);
        assertThat(host.settle(definition, execution).status()).isEqualTo(Status.COMPLETED);
        assertThat(host.effects).containsExactly("a");
    }

    @Test
    void aRefusedMigrationTellsTheHostNothingAndLeavesTheObjectAsItWas() {
        Definition first = parse("steps: [{parallel: [{receive: a, correlation: x}, {receive: b}]}]");
        Definition second =
                parse("steps: [{parallel: [{receive: a, correlation: y}, {receive: b, vars: {v: '${1 / 0}'}}]}]");
        Execution execution = host.settle(first, start(first));
        host.effects.clear();

        assertThatThrownBy(() -> execution.migrate(second, version -> first, 1, host))
                .isInstanceOf(CannotMigrate.class);

        assertThat(host.effects).isEmpty();
        assertThat(execution.save().state()).isEqualTo(host.state);
    }
}
