/** Configuring and running WildFly. */
@NullMarked
package dev.lockstep.launcher.wildfly;

import org.jspecify.annotations.NullMarked;
