package dev.lockstep.api;

/**
 * Something that steps expect to find on their thread, such as a tenant or a trace.
 *
 * <p>Each CDI bean of this type is set up before every step of its archive, and before every task of
 * {@link StepContext#executor()}, on the thread that runs it. Several are set up by ascending
 * {@code jakarta.annotation.Priority}, and cleaned up in reverse. One object serves all threads.
 */
@FunctionalInterface
public interface ExecutionProperty {

    /** An exception from here, or from the clean-up, fails the step. */
    CleanUp setUp(StepContext step);

    /** Runs on the thread that was set up, however the work ended. */
    @FunctionalInterface
    interface CleanUp {
        void run();
    }
}
