/** Operaton, embedded, with the settings that were fastest for each workload. */
@NullMarked
package dev.lockstep.benchmarks.operaton;

import org.jspecify.annotations.NullMarked;
