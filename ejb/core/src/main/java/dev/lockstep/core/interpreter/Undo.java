package dev.lockstep.core.interpreter;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step's recorded {@code undo} and {@code confirm}.
 *
 * @param order rises with each one that an instance records
 * @param version the older version whose code it keeps, or 0
 * @param completed false when the step's outcome is unknown, and then it is never confirmed
 */
record Undo(long order, int version, String path, boolean completed, Map<String, @Nullable Object> variables) {

    Undo keeping(int oldVersion) {
        return version == 0 ? new Undo(order, oldVersion, path, completed, variables) : this;
    }
}
