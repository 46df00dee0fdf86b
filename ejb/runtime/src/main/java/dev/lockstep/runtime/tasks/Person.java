package dev.lockstep.runtime.tasks;

import java.util.function.Predicate;

/** A logged-in user. The security realm knows the groups, and can only be asked about one at a time. */
public record Person(String name, Predicate<String> isIn) {}
