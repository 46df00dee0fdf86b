/** The one path that every event takes: lock and load, interpret, save, send, commit. Start at {@link Round}. */
@NullMarked
package dev.lockstep.runtime.turns;

import org.jspecify.annotations.NullMarked;
