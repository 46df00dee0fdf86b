/** What a user would deploy beside Lockstep: step beans, and code that starts workflows. */
@NullMarked
package dev.lockstep.benchmarks.archive;

import org.jspecify.annotations.NullMarked;
