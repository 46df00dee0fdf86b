/** Faults by step and cause, and mending many instances at once. */
@NullMarked
package dev.lockstep.web.console.faults;

import org.jspecify.annotations.NullMarked;
