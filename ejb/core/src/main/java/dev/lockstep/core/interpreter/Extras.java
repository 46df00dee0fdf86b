package dev.lockstep.core.interpreter;

import dev.lockstep.core.language.Formula;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that any step may have.
 *
 * @param undoesUnknown whether the undo is also recorded when the step's outcome is unknown
 * @param copied the variables that {@code undo} and {@code confirm} use
 * @param seesKey whether they use the step's idempotency key
 */
public record Extras(
        Map<String, Formula> vars,
        @Nullable Retry retry,
        @Nullable Step undo,
        boolean undoesUnknown,
        @Nullable Step confirm,
        Set<String> copied,
        boolean seesKey,
        Block onCancel) {

    public static final Extras NONE = only(Map.of());

    /** The variable in which {@code undo} and {@code confirm} see their step's key. */
    public static final String IDEMPOTENCY_KEY = "idempotencyKey";

    public static Extras only(Map<String, Formula> vars) {
        return new Extras(vars, null, null, true, null, Set.of(), false, Block.EMPTY);
    }
}
