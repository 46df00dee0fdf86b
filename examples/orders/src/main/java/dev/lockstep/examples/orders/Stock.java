package dev.lockstep.examples.orders;

import dev.lockstep.api.StepFailure;
import dev.lockstep.api.WorkflowStep;
import jakarta.ejb.Stateless;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;
import java.math.BigDecimal;

/** An ordinary stateless bean. Its methods run in the workflow's transaction. */
@Stateless
public class Stock {
    @PersistenceContext
    EntityManager em;

    public record Line(String sku, int quantity) {}

    public record Reservation(BigDecimal total, int left) {}

    @WorkflowStep("reserveStock")
    public Reservation reserve(Line line) {
        if (line.quantity() < 1) {
            throw new StepFailure("order.empty", "Order at least 1");
        }
        Product product = lock(line.sku());
        if (product.inStock < line.quantity()) {
            throw new StepFailure("stock.short", "Only " + product.inStock + " left");
        }
        product.inStock -= line.quantity();
        return new Reservation(product.price.multiply(BigDecimal.valueOf(line.quantity())), product.inStock);
    }

    @WorkflowStep("releaseStock")
    public void release(Line line) {
        lock(line.sku()).inStock += line.quantity();
    }

    /** Two orders may want the last item at once. The row lock lets only one have it. */
    private Product lock(String sku) {
        Product product = em.find(Product.class, sku, LockModeType.PESSIMISTIC_WRITE);
        if (product == null) {
            throw new StepFailure("stock.unknown", "There is no product '" + sku + "'");
        }
        return product;
    }
}
