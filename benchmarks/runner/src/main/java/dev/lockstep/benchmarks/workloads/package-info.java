/** The benchmarks, each with its checks and its bars. Their definitions are the resources in {@code workflows}. */
@NullMarked
package dev.lockstep.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
