/** DBOS, embedded, with the settings that were fastest for each workload. */
@NullMarked
package dev.lockstep.benchmarks.dbos;

import org.jspecify.annotations.NullMarked;
