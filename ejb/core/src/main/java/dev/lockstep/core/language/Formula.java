package dev.lockstep.core.language;

import dev.lockstep.core.expressions.Bindings;
import org.jspecify.annotations.Nullable;

/** A value as an author wrote it, with expressions anywhere within. */
public interface Formula {
    Formula NULL = new Constant(null);

    @Nullable
    Object evaluate(Bindings bindings);

    record Constant(@Nullable Object value) implements Formula {
        @Override
        public @Nullable Object evaluate(Bindings bindings) {
            return value;
        }
    }
}
