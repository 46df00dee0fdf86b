/**
 * Runs workflows in memory, on the server's interpreter and a virtual clock. Start at {@link
 * dev.lockstep.testkit.TestEngine}.
 *
 * <p>The public classes are what a test holds. Behind them {@code World} stands for the database, {@code Turns} drives
 * the interpreter as the server does, and {@code Journal} makes each turn a transaction.
 */
@NullMarked
package dev.lockstep.testkit;

import org.jspecify.annotations.NullMarked;
