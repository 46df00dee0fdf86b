/**
 * Users' Java code: calling the step beans of their archives, on the right threads and in the right transaction, and
 * taking their calls of {@link dev.lockstep.api.Workflows}.
 */
@NullMarked
package dev.lockstep.runtime.beans;

import org.jspecify.annotations.NullMarked;
