/** What the build runs to assemble the distribution. */
@NullMarked
package dev.lockstep.distribution;

import org.jspecify.annotations.NullMarked;
