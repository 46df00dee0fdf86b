/** The subcommands that work over REST, and their one client. */
@NullMarked
package dev.lockstep.launcher.remote;

import org.jspecify.annotations.NullMarked;
