package dev.lockstep.runtime.definitions;

/**
 * A CDI event, fired in the transaction that deploys, activates or deactivates a workflow and under that workflow's
 * lock. Observers set up or remove what its triggers need; one that throws undoes the change.
 */
public record Changed(Deployed newest, boolean active) {}
