/** The broker: queues, the message-driven beans and what they send. */
@NullMarked
package dev.lockstep.runtime.messaging;

import org.jspecify.annotations.NullMarked;
