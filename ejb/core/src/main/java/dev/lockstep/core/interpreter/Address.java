package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/** Whom a message is for. */
public sealed interface Address {

    record Instance(String id) implements Address {}

    record Key(String workflow, String key) implements Address {}

    /** By content. A workflow narrows the message to its instances. */
    record Correlation(String value, @Nullable String workflow) implements Address {}
}
