/** What the subcommands print, and the environment that they read. */
@NullMarked
package dev.lockstep.launcher.terminal;

import org.jspecify.annotations.NullMarked;
