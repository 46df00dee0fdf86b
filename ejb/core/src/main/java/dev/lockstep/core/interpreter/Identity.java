package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/** What expressions see as {@code instance}. The host keeps it, so it is no part of the saved state. */
public record Identity(String id, @Nullable String key, String startedBy) {}
