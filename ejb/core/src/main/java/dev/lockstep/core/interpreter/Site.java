package dev.lockstep.core.interpreter;

import org.jspecify.annotations.Nullable;

/**
 * Where a step stands in its definition.
 *
 * @param path such as {@code steps[2].then[0]}; saved states name steps by it
 * @param parent the path of the step whose frame holds this one's; null for the root
 * @param slot which of the parent's lists it is in
 * @param label its id, or else its path; for a part of a step, that step's label
 * @param kind the step's key; null for a part of a step
 */
public record Site(
        String path,
        @Nullable String parent,
        String slot,
        @Nullable String id,
        String label,
        @Nullable String kind) {}
