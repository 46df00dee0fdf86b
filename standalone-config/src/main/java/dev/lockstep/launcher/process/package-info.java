/** Child processes and ports, and what a killed launcher may have left of them. */
@NullMarked
package dev.lockstep.launcher.process;

import org.jspecify.annotations.NullMarked;
