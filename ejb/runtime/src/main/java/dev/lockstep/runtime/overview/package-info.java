/** Counts over all instances, for the console. What takes long to count is counted in the background, and says its age. */
@NullMarked
package dev.lockstep.runtime.overview;

import org.jspecify.annotations.NullMarked;
