package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Step;
import java.util.Set;
import java.util.function.Function;

/**
 * A kind of step: how it is written, and what reads it.
 *
 * @param syntax its own keys, without those that any step may have
 */
public record StepKind(Syntax syntax, Function<Clause, Step> reader, Set<Trait> traits) {

    public enum Trait {
        /** Its work cannot be rolled back, so it has an idempotency key. */
        KEYED,
        /** Its {@code vars} belong to a part of it, which it reads itself. */
        INNER_VARS
    }

    public StepKind(Syntax syntax, Function<Clause, Step> reader, Trait... traits) {
        this(syntax, reader, Set.of(traits));
    }

    public String key() {
        return syntax.name();
    }
}
