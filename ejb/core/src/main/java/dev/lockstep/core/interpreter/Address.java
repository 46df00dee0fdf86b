package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/** Whom a message is for. */
public sealed interface Address {

    record Instance(String id) implements Address {}

    record Key(String workflow, String key) implements Address {}

    /** @param workflow narrows the message to instances of that workflow */
    record Correlation(String value, @Nullable String workflow) implements Address {}
}
