/** The worker that answers the requests of {@code shipping.yaml}. */
@NullMarked
package dev.lockstep.examples.remotestep;

import org.jspecify.annotations.NullMarked;
