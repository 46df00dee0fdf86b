/** The subcommands that need no server, and the finding of an author's files. */
@NullMarked
package dev.lockstep.launcher.authoring;

import org.jspecify.annotations.NullMarked;
