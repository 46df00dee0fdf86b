package dev.lockstep.testkit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that could not be delivered.
 *
 * @param name the message's; "reply" for a reply, and the workflow's for a start
 */
public record DeadLetter(Instant at, String name, @Nullable Object body, String reason) {}
