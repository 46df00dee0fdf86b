/** The command, its options and its report. */
@NullMarked
package dev.lockstep.benchmarks.runner;

import org.jspecify.annotations.NullMarked;
