/**
 * The broker: queues, what takes messages from them, and what sends. Message-driven beans and {@code Receiver}s both hand
 * each message to {@code Consumption}, with the {@code Entrance} that knows what its queue's messages mean.
 */
@NullMarked
package dev.lockstep.runtime.messaging;

import org.jspecify.annotations.NullMarked;
