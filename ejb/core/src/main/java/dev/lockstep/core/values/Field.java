package dev.lockstep.core.values;

import org.jspecify.annotations.Nullable;

/** One named, typed member of a {@link Form}. */
public record Field(
        String name, Type type, boolean required, @Nullable Object defaultValue) {}
