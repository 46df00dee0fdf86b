package dev.lockstep.api;

import org.jspecify.annotations.Nullable;

/** Whom a message is for. */
public sealed interface Recipient {

    static Recipient instance(String id) {
        return new ById(id);
    }

    static Recipient key(String workflow, String key) {
        return new ByKey(workflow, key);
    }

    /** The instance, of any workflow, whose {@code receive} has this {@code correlation}. */
    static Recipient correlation(String value) {
        return new ByCorrelation(null, value);
    }

    static Recipient correlation(String workflow, String value) {
        return new ByCorrelation(workflow, value);
    }

    record ById(String id) implements Recipient {}

    record ByKey(String workflow, String key) implements Recipient {}

    record ByCorrelation(@Nullable String workflow, String value) implements Recipient {}
}
