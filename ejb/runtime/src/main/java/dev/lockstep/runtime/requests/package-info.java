/** The queued front door: starts and messages that are recorded at once, and done later by any node. */
@NullMarked
package dev.lockstep.runtime.requests;

import org.jspecify.annotations.NullMarked;
