/** Checks the engine's invariants against the database. */
@NullMarked
package dev.lockstep.runtime.doctor;

import org.jspecify.annotations.NullMarked;
