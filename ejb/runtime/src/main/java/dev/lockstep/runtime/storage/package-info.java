/** The engine's own database: its schema, and a thin way to run whole SQL statements in the container's transaction. */
@NullMarked
package dev.lockstep.runtime.storage;

import org.jspecify.annotations.NullMarked;
