package dev.lockstep.examples.orders;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
public class Product {
    @Id
    String sku;

    BigDecimal price;

    @Column(name = "in_stock")
    int inStock;
}
