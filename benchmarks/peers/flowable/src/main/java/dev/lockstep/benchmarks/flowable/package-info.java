/** Flowable, embedded, with the settings that were fastest for each workload. */
@NullMarked
package dev.lockstep.benchmarks.flowable;

import org.jspecify.annotations.NullMarked;
