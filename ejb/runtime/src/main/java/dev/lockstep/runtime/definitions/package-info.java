/** Workflows and their versions: deploying them, and keeping them compiled. */
@NullMarked
package dev.lockstep.runtime.definitions;

import org.jspecify.annotations.NullMarked;
