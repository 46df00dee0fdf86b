/** This server as one of several: its settings, clock, heartbeat, start and stop. */
@NullMarked
package dev.lockstep.runtime.node;

import org.jspecify.annotations.NullMarked;
