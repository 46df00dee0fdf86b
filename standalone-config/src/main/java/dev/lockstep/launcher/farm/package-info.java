/** What a node settles with the others before WildFly starts: its name, its broker, and the users. */
@NullMarked
package dev.lockstep.launcher.farm;

import org.jspecify.annotations.NullMarked;
