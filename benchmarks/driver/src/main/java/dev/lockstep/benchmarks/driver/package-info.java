/** Loads an engine, reads the counters and checks the results. It runs in the JVM that the clients are in. */
@NullMarked
package dev.lockstep.benchmarks.driver;

import org.jspecify.annotations.NullMarked;
