/** What could not be handled, kept whole with its reason. */
@NullMarked
package dev.lockstep.runtime.deadletters;

import org.jspecify.annotations.NullMarked;
