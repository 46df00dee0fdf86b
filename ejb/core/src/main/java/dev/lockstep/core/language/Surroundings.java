package dev.lockstep.core.language;

import dev.lockstep.core.tables.TableUse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a definition is being deployed into. */
public interface Surroundings {
    Surroundings ANY = reference -> null;

    /** Why the definition cannot use this, or null if it can. */
    @Nullable
    String objection(Reference reference);

    /** Why the table cannot be used so. Surroundings that have no database object to nothing. */
    default List<TableUse.Objection> objections(TableUse use) {
        return List.of();
    }
}
