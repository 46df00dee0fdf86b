/** Finding instances, and looking at and controlling one. */
@NullMarked
package dev.lockstep.web.console.instances;

import org.jspecify.annotations.NullMarked;
