/** The data folder and the distribution: where things are, and the names and settings kept there. */
@NullMarked
package dev.lockstep.launcher.folder;

import org.jspecify.annotations.NullMarked;
