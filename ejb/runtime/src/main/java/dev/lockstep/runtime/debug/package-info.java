/**
 * Debugging runs. Start at {@link dev.lockstep.runtime.debug.Debugger}.
 *
 * <p>No transaction may stay open between two calls, so each call runs the workflow again from its last commit, along a
 * {@code Tape} of what has happened since, then goes further, and rolls back. A dry run never commits, and so is always
 * run again from its start.
 */
@NullMarked
package dev.lockstep.runtime.debug;

import org.jspecify.annotations.NullMarked;
