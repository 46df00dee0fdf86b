/** The lockstep command and its subcommands. */
@NullMarked
package dev.lockstep.launcher;

import org.jspecify.annotations.NullMarked;
