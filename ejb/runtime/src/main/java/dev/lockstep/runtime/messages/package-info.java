/** Messages for instances: the durable inbox, addressing by key and by content, and repeats. */
@NullMarked
package dev.lockstep.runtime.messages;

import org.jspecify.annotations.NullMarked;
