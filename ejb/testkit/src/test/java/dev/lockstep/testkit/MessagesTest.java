package dev.lockstep.testkit;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.interpreter.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final String ORDER = """
            workflow: order
            input: {id: int, note: {type: string, default: ''}}
            key: ${id}
            vars: {payment: null}
            steps:
              - {receive: paid, correlation: invoice-7, into: payment, timeout: 2d}
            """;

    private final TestEngine engine = new TestEngine();
    private final TestWorkflow orders = engine.deploy(ORDER);

    @Test
    void aKeyFindsItsFirstInstanceUnlessTheInputDiffers() {
        assertThat(orders.start(Map.of("id", 1))).isSameAs(orders.start(Map.of("id", 1)));
        assertThatThrownBy(() -> orders.start(Map.of("id", 1, "note", "x"))).isInstanceOf(Refused.class);
    }

    @Test
    void aMessageThatComesBeforeItsInstanceIsKeptForADay() {
        orders.send(1, "paid", "in time");
        orders.send(2, "paid", "too early");
        var first = orders.start(Map.of("id", 1));
        engine.advance(ofDays(1));

        assertThat(first.variable("payment")).isEqualTo("in time");
        assertThat(orders.start(Map.of("id", 2)).status()).isEqualTo(Status.WAITING);
        assertThat(engine.deadLetters()).extracting(DeadLetter::body).containsExactly("too early");
    }

    @Test
    void aCorrelatedMessageGoesToTheOldestWaiterAndPassesOnIfThatOneEnds() {
        var first = orders.start(Map.of("id", 1));
        var second = orders.start(Map.of("id", 2)).suspend();
        var third = orders.start(Map.of("id", 3));
        engine.correlate("paid", "invoice-7", "a");
        engine.correlate("paid", "invoice-7", "b");

        assertThat(first.variable("payment")).isEqualTo("a");
        assertThat(third.status()).isEqualTo(Status.WAITING);
        second.terminate();
        assertThat(third.variable("payment")).isEqualTo("b");
    }

    @Test
    void afterDowntimeTheEarlierOfMessageAndTimeoutWins() {
        var punctual = orders.start(Map.of("id", 1));
        var late = orders.start(Map.of("id", 2));
        engine.stop();
        punctual.send("paid", 1);
        engine.advance(ofDays(3));
        late.send("paid", 2);
        engine.restart();

        assertThat(punctual.status()).isEqualTo(Status.COMPLETED);
        assertThat(late.error().type()).isEqualTo("timeout");
        late.cancel();
        assertThat(engine.deadLetters()).extracting(DeadLetter::body).containsExactly(2L);
    }

    @Test
    void aSignalToAnEndedInstanceIsADeadLetterButToAnUnknownWorkflowAnError() {
        String bank = "{workflow: bank, steps: [{signal: paid, workflow: %s, key: '1'}]}";
        orders.start(Map.of("id", 1)).terminate();

        assertThat(engine.start(bank.formatted("order")).status()).isEqualTo(Status.COMPLETED);
        assertThat(engine.deadLetters()).extracting(DeadLetter::name).containsExactly("paid");
        assertThat(engine.start(bank.formatted("ordre")).error().type()).isEqualTo("data.notFound");
    }

    @Test
    void aSignalArrivesWithItsTypesButATestsMessageAsJsonWould() {
        var signalled = orders.start(Map.of("id", 1));
        engine.start("{workflow: bank, steps: [{signal: paid, workflow: order, key: '1', body: '${now()}'}]}");

        assertThat(signalled.variable("payment")).isEqualTo(engine.now());
        assertThat(orders.start(Map.of("id", 2)).send("paid", ofHours(1)).variable("payment"))
                .isEqualTo("PT1H");
    }
}
