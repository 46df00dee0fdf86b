/** The step beans that {@code order.yaml} calls. */
@NullMarked
package dev.lockstep.examples.orders;

import org.jspecify.annotations.NullMarked;
