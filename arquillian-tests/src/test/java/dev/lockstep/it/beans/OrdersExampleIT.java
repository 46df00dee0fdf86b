package dev.lockstep.it.beans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The very archive and definition that the README has users deploy. */
class OrdersExampleIT extends BeanTest {
    private static final Path EXAMPLE = Path.of("../examples/orders");

    @Deployment(testable = false)
    static Archive<?> beans() {
        return ShrinkWrap.createFromZipFile(
                JavaArchive.class, EXAMPLE.resolve("target/orders.jar").toFile());
    }

    @BeforeEach
    void deployTheDefinition() throws IOException {
        rest.deploy(Files.readString(EXAMPLE.resolve("order.yaml")));
    }

    @Test
    void anOrderReservesStockSendsItsInvoiceAndEndsWhenPaid() {
        int before = inStock("teapot");
        String id = rest.start("order", Map.of("orderId", tag, "sku", "teapot", "quantity", 3))
                .id();
        rest.awaitStatus(id, "waiting");

        rest.message(id, "paid", Map.of());

        assertThat(ended(id, "completed").map("output"))
                .isEqualTo(Map.of("outcome", "paid", "total", new BigDecimal("59.97")));
        assertThat(inStock("teapot")).isEqualTo(before - 3);
        assertThat(jms.browse("invoices")).containsOnlyOnce("{\"order\":\"" + tag + "\",\"total\":59.97}");
    }

    @Test
    void anUnpaidOrderGivesItsStockBack() {
        int before = inStock("teapot");

        Answer order = rest.start("order", Map.of("orderId", tag, "sku", "teapot", "quantity", 3, "patience", "200ms"));

        assertThat(ended(order.id(), "completed").text("output.outcome")).isEqualTo("expired");
        assertThat(inStock("teapot")).isEqualTo(before);
    }

    @Test
    void anOrderForTooManyFaultsAndSendsNothing() {
        Answer order = rest.start("order", Map.of("orderId", tag, "sku", "samovar", "quantity", 2));

        assertThat(ended(order.id(), "faulted").map("error"))
                .containsEntry("type", "stock.short")
                .containsEntry("message", "Only 1 left");
        assertThat(inStock("samovar")).isEqualTo(1);
        assertThat(jms.browse("invoices")).noneMatch(invoice -> invoice.contains("\"" + tag + "\""));
    }

    private int inStock(String sku) {
        return (Integer) db.value("SELECT in_stock FROM product WHERE sku = ?", sku);
    }
}
