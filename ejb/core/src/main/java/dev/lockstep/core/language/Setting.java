package dev.lockstep.core.language;

import dev.lockstep.core.expressions.Bindings;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An option whose value must be of a certain sort. One without expressions has been checked at deployment. */
public final class Setting<T> {
    private final String key;
    private final Formula formula;
    private final Function<Object, T> conversion;
    private final @Nullable T constant;

    Setting(String key, Formula formula, Function<Object, T> conversion, @Nullable T constant) {
        this.key = key;
        this.formula = formula;
        this.conversion = conversion;
        this.constant = constant;
    }

    public T get(Bindings bindings) {
        T value = find(bindings);
        if (value == null) {
            throw new BadValue("'" + key + "' needs a value, but is null.");
        }
        return value;
    }

    /** Null when the expression yields null. */
    public @Nullable T find(Bindings bindings) {
        if (constant != null) {
            return constant;
        }
        Object value = formula.evaluate(bindings);
        return value == null ? null : convert(key, value, conversion);
    }

    /** Its value, if that is known at deployment. */
    public @Nullable T constant() {
        return constant;
    }

    static <T> T convert(String key, Object value, Function<Object, T> conversion) {
        try {
            return conversion.apply(value);
        } catch (TooLarge e) {
            throw e;
        } catch (BadValue e) {
            throw new BadValue("'" + key + "' is wrong. " + e.getMessage(), e);
        }
    }
}
