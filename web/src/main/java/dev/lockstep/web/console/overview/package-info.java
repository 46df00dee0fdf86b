/** The first page: how the engine is doing, and examples for an empty one. */
@NullMarked
package dev.lockstep.web.console.overview;

import org.jspecify.annotations.NullMarked;
