/**
 * Runs one instance, in memory and with no resource of its own.
 *
 * <p>An instance is a tree of {@link dev.lockstep.core.interpreter.Frame}s, one for each live step. A turn takes frames
 * from an agenda and lets their {@link dev.lockstep.core.interpreter.Step}s advance them, until all of them wait. Hosts
 * use {@link dev.lockstep.core.interpreter.Execution}; steps use {@link dev.lockstep.core.interpreter.Run}.
 */
@NullMarked
package dev.lockstep.core.interpreter;

import org.jspecify.annotations.NullMarked;
