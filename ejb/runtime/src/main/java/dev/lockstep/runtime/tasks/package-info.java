/** Work for people. */
@NullMarked
package dev.lockstep.runtime.tasks;

import org.jspecify.annotations.NullMarked;
