package dev.lockstep.core.interpreter;

import dev.lockstep.core.values.Values;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A large value, or a chunk of undos, that is stored apart from the state and named by its content. It is immutable. */
final class Part {
    private static final int LARGE = 4096;

    final String name;
    final byte[] bytes;
    final Object content;

    /** The parts that this one refers to. */
    final List<Part> parts;

    Part(String name, byte[] bytes, Object content, Collection<Part> parts) {
        this.name = name;
        this.bytes = bytes;
        this.content = content;
        this.parts = List.copyOf(parts);
    }

    static boolean isLarge(@Nullable Object value) {
        return Values.size(value) > LARGE;
    }
}
