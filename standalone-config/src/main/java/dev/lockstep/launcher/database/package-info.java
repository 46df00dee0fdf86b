/** Reaching PostgreSQL, and running the embedded one. */
@NullMarked
package dev.lockstep.launcher.database;

import org.jspecify.annotations.NullMarked;
