package dev.lockstep.core.language;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A start that has been checked.
 *
 * @param input with its defaults
 * @param key the business key
 * @param fingerprint of the input as it was given, without defaults; a repeat must have the same
 */
@SuppressWarnings("ArrayRecordComponent") // handed straight to storage, and never compared
public record Admission(
        Map<String, @Nullable Object> input, @Nullable String key, byte[] fingerprint) {}
