/** An instance as it is stored and shown: its row, key, history and the notices left for it. */
@NullMarked
package dev.lockstep.runtime.instances;

import org.jspecify.annotations.NullMarked;
