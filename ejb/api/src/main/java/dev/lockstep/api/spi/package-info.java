/**
 * Where users' archives and the engine meet. This jar is one module that all deployments share, so each archive leaves
 * its step beans here and the engine picks them up. Not for users' code: it may change in any release.
 */
@NullMarked
package dev.lockstep.api.spi;

import org.jspecify.annotations.NullMarked;
