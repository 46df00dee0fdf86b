/** What callers can ask of the engine, whichever interface they come through. Start at {@link Engine}. */
@NullMarked
package dev.lockstep.runtime.engine;

import org.jspecify.annotations.NullMarked;
