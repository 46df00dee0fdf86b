package dev.lockstep.core.language;

import org.jspecify.annotations.Nullable;

/** What a definition is being deployed into. */
public interface Surroundings {
    Surroundings ANY = reference -> null;

    /** Why the definition cannot use this, or null if it can. */
    @Nullable
    String objection(Reference reference);
}
