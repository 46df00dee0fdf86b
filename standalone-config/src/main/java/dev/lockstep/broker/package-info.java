/** What is added to an embedded broker that is part of a cluster. */
@NullMarked
package dev.lockstep.broker;

import org.jspecify.annotations.NullMarked;
