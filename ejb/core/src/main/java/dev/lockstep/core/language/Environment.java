package dev.lockstep.core.language;

import dev.lockstep.core.expressions.Bindings;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an expression sees. */
public final class Environment implements Bindings {
    private final Function<String, @Nullable Object> variables;
    private final Supplier<Instant> clock;

    public Environment(Function<String, @Nullable Object> variables, Supplier<Instant> clock) {
        this.variables = variables;
        this.clock = clock;
    }

    /** For what is evaluated before there is an instance. */
    static Environment beforeStart(Function<String, @Nullable Object> variables, Instant now) {
        return new Environment(
                name -> {
                    if (name.equals("instance")) {
                        throw new BadValue("There is no instance yet.");
                    }
                    return Values.of(variables.apply(name));
                },
                () -> now);
    }

    public Environment with(String name, @Nullable Object value) {
        return new Environment(wanted -> wanted.equals(name) ? value : variable(wanted), clock);
    }

    @Override
    public @Nullable Object variable(String name) {
        return variables.apply(name);
    }

    @Override
    public Instant now() {
        return clock.get();
    }
}
