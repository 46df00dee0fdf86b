package dev.lockstep.api;

import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One try of one step. A {@link WorkflowStep} method gets it by having a parameter of this type. */
public interface StepContext {

    String instanceId();

    String workflow();

    /** The instance's business key, if it has one. */
    @Nullable
    String key();

    /** Who started the instance. The step runs under this name. */
    String startedBy();

    /** The step's {@code id}, or else its path. */
    String step();

    /** Counts from 1, and goes up with each {@code retry}. */
    int attempt();

    /** The same for every try of this execution of the step, and for no other. */
    String idempotencyKey();

    /** Where an {@link ExecutionProperty} leaves values for the step. It is thread-safe, and lasts for this try. */
    Map<String, Object> properties();

    /**
     * Runs work on other threads, with the execution properties set up, until the step has ended. After that it throws
     * {@link java.util.concurrent.RejectedExecutionException}.
     *
     * <p>When the step runs in the workflow's transaction, so does the work. Connections and entity managers are not
     * thread-safe, so the tasks then run one at a time, from when the method has returned: chain them, and never wait
     * for one.
     *
     * @throws IllegalStateException in a transaction, if the method does not return a {@code CompletionStage}
     */
    Executor executor();
}
