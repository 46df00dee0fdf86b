package dev.lockstep.core.interpreter;

/** How much of a workflow one turn may cover. */
public enum Pace {
    /** As much as the language allows. Stops before a {@link Unit} that needs its own turn. */
    FREE,
    /** Only what cannot lose the turn: stops before the first {@link Unit}. */
    APPROACH,
    /** The {@link Unit} that is next, before anything else; then as {@link #APPROACH}. */
    LONE
}
