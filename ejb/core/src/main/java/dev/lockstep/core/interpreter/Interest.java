package dev.lockstep.core.interpreter;

import java.util.Set;

/**
 * The messages that an instance would take now. The sets may be live views, good only for the call they are passed to.
 *
 * @param names of messages addressed to the instance: every name waited for, with or without a correlation
 * @param correlated of messages addressed by content
 */
public record Interest(Set<String> names, Set<Correlated> correlated) {

    public record Correlated(String name, String correlation) {}
}
