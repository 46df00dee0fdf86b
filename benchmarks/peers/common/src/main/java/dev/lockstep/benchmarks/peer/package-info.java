/** What the peers share: their JVM's main loop, and the BPMN models. */
@NullMarked
package dev.lockstep.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
