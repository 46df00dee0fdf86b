package dev.lockstep.runtime.definitions;

/** A CDI event, fired outside any transaction when this node has learnt that {@link Definitions#live} has changed. */
public record Refreshed() {}
