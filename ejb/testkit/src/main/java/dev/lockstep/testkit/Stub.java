package dev.lockstep.testkit;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for something that a step calls. It yields the result, which may be made of maps, lists, numbers, text and
 * times. It throws {@link StepFailure} to raise that error in the workflow, or any other exception to break as real code
 * does. A failed assertion inside it fails the test.
 */
@FunctionalInterface
public interface Stub<C extends Call> {

    @Nullable
    Object answer(C call);
}
