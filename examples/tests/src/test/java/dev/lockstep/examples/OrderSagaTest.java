package dev.lockstep.examples;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.StepFailure;
import dev.lockstep.core.interpreter.Status;
import dev.lockstep.testkit.TestEngine;
import dev.lockstep.testkit.TestInstance;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderSagaTest {
    private static final String RESERVE = "available - ";
    private static final String RELEASE = "available + ";
    private static final String CHARGE = "'charge'";
    private static final String REFUND = "'refund'";

    private final TestEngine engine = new TestEngine().sql("saga_", call -> 1);

    @Test
    void aShippedOrderIsChargedAndNothingIsUndone() {
        var order = order(3).send("shipped");

        assertThat(order.status()).isEqualTo(Status.COMPLETED);
        assertThat(writes()).containsExactly(RESERVE, CHARGE);
        assertThat(shipments()).containsExactly("ship");
    }

    @Test
    void aCustomerWhoCancelsIsRefundedInFullBeforeTheStockComesBack() {
        var order = order(3).send("cancel");

        assertThat(order.status()).isEqualTo(Status.CANCELLED);
        assertThat(writes()).containsExactly(RESERVE, CHARGE, REFUND, RELEASE);
        assertThat(engine.statements().get(2).values()).containsExactly("A-1", new BigDecimal("-59.97"));
        assertThat(shipments()).containsExactly("ship", "stop");
    }

    @Test
    void anOrderThatDoesNotShipInThreeDaysIsRefundedOnceEvenAcrossARestart() {
        var order = order(3);
        engine.advance(ofDays(2));
        engine.restart();
        assertThat(order.status()).isEqualTo(Status.WAITING);
        engine.advance(ofDays(1));

        assertThat(order.error().type()).isEqualTo("shipping.late");
        assertThat(writes()).containsExactly(RESERVE, CHARGE, REFUND, RELEASE);
    }

    @Test
    void aChargeThatFailsReleasesTheStockAndRefundsNothing() {
        engine.sql(CHARGE, call -> {
            throw new StepFailure("data.constraint", "The ledger is closed");
        });

        assertThat(order(3).status()).isEqualTo(Status.CANCELLED);
        assertThat(writes()).containsExactly(RESERVE, RELEASE);
        assertThat(shipments()).isEmpty();
    }

    @Test
    void anOrderForMoreThanIsInStockChangesNothing() {
        engine.sql(RESERVE, call -> 0);

        assertThat(order(11).error().type()).isEqualTo("stock.short");
        assertThat(writes()).isEmpty();
    }

    @Test
    void aNegativeQuantityCannotAddStock() {
        assertThat(order(-1).error().type()).isEqualTo("order.empty");
        assertThat(writes()).isEmpty();
    }

    private TestInstance order(int quantity) {
        return engine.start(
                Path.of("../order-saga/order-saga.yaml"),
                Map.of("orderId", "A-1", "sku", "teapot", "quantity", quantity, "amount", new BigDecimal("59.97")));
    }

    private List<String> writes() {
        return engine.statements().stream()
                .flatMap(call -> Stream.of(RESERVE, RELEASE, CHARGE, REFUND).filter(call.statement()::contains))
                .toList();
    }

    private List<Object> shipments() {
        return engine.sent("shipments").stream()
                .map(message -> message.body("action"))
                .toList();
    }
}
