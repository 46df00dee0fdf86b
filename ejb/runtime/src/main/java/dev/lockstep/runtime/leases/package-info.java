/** Work that cannot be rolled back: claimed in one turn, done with no transaction open, reported in another. */
@NullMarked
package dev.lockstep.runtime.leases;

import org.jspecify.annotations.NullMarked;
