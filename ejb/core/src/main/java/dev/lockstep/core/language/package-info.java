/**
 * Reads and checks definitions. A {@link dev.lockstep.core.language.Syntax} declares the keys of a map, for both the
 * checks and the JSON Schema; a {@link dev.lockstep.core.language.Clause} is one such map as an author wrote it.
 * Reading never stops at a problem: it notes it, and goes on with a harmless value.
 */
@NullMarked
package dev.lockstep.core.language;

import org.jspecify.annotations.NullMarked;
