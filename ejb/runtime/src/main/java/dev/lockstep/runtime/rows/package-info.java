/**
 * Row triggers. A <em>watch</em> is one {@code created} or {@code matches} trigger, installed on its table. It records
 * an <em>event</em> in the writer's own transaction, and the engine deletes the event in the transaction that starts
 * its instance. So there is no position to keep, and a transaction that commits late is simply seen late.
 */
@NullMarked
package dev.lockstep.runtime.rows;

import org.jspecify.annotations.NullMarked;
