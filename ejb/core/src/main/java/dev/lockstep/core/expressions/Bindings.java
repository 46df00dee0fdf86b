package dev.lockstep.core.expressions;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an expression can see. */
public interface Bindings {

    /** The value of a variable that was visible when the expression was compiled, or of {@code instance}. */
    @Nullable
    Object variable(String name);

    Instant now();
}
