/** The Lockstep server under test, and a client of its REST interface. */
@NullMarked
package dev.lockstep.benchmarks.server;

import org.jspecify.annotations.NullMarked;
