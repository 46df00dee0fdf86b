package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.values.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One call of a step bean. */
public final class BeanCall extends Call {
    private final Effect.Call effect;

    BeanCall(Row row, Instant at, Effect.Call effect) {
        super(row, at);
        this.effect = effect;
    }

    public String bean() {
        return effect.bean();
    }

    public @Nullable Object with() {
        return effect.with();
    }

    /** One member of the step's {@code with}. */
    public @Nullable Object with(String name) {
        return member(with(), "the step's 'with'", name);
    }

    /** Counts from 1, and goes up with each {@code retry}, but not when the engine redoes work that it rolled back. */
    public int attempt() {
        return effect.attempt();
    }

    public String idempotencyKey() {
        return effect.idempotencyKey();
    }

    @Override
    public String toString() {
        return bean() + "(" + Json.write(with()) + ")";
    }
}
