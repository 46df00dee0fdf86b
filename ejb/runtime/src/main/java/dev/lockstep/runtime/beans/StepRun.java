package dev.lockstep.runtime.beans;

import dev.lockstep.api.StepContext;
import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.enterprise.context.spi.CreationalContext;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** One try of one step, from the call of its method to its end. */
final class StepRun implements StepContext {

    /** Runs a step's work on other threads. */
    interface Tasks {
        /** The work is set up already. Throws {@link RejectedExecutionException} once the step has ended. */
        void accept(Executor inContainer, Callable<?> work);
    }

    private final StepBean bean;
    private final Effect.Call call;
    private final CallSite site;
    private final StepThreads threads;
    private final @Nullable Tasks tasks;
    private final CreationalContext<?> dependents;
    private final Map<String, Object> properties = new ConcurrentHashMap<>();
    private volatile @Nullable Executor container;

    /** @param tasks null where work on other threads could never run */
    StepRun(StepBean bean, Effect.Call call, CallSite site, StepThreads threads, @Nullable Tasks tasks) {
        this.bean = bean;
        this.call = call;
        this.site = site;
        this.threads = threads;
        this.tasks = tasks;
        this.dependents = bean.newDependents();
    }

    static RejectedExecutionException tooLate(StepBean bean) {
        return new RejectedExecutionException("The step that called '" + bean.name()
                + "' has ended, so its executor takes no more work. Return a stage that completes after the work.");
    }

    <T extends @Nullable Object> T onThisThread(Callable<T> work) throws Exception {
        return ThreadSetting.around(bean, this, work);
    }

    @Nullable
    Object invoke() throws ReflectiveOperationException {
        return bean.invoke(call.with(), this, dependents);
    }

    CompletionStage<?> invokeAsynchronous() throws ReflectiveOperationException {
        if (invoke() instanceof CompletionStage<?> stage) {
            return stage;
        }
        throw new IllegalStateException("It returned null instead of a CompletionStage.");
    }

    /** Destroys the bean, if it was made for this call. */
    void end() {
        dependents.release();
    }

    @Override
    public Executor executor() {
        Tasks accepting = tasks;
        if (accepting == null) {
            throw new IllegalStateException("In a transaction, the executor's work starts when the method has returned."
                    + " Make it return a CompletionStage.");
        }
        // The first to ask is the bean itself. A later task may be handed in by a thread that the server does not know.
        Executor known = container;
        Executor inContainer = known != null ? known : threads.currentContainerContext();
        container = inContainer;
        return task -> accepting.accept(
                inContainer,
                () -> onThisThread(() -> {
                    task.run();
                    return true;
                }));
    }

    @Override
    public String instanceId() {
        return site.instance().id();
    }

    @Override
    public String workflow() {
        return site.workflow();
    }

    @Override
    public @Nullable String key() {
        return site.instance().key();
    }

    @Override
    public String startedBy() {
        return site.instance().startedBy();
    }

    @Override
    public String step() {
        return call.step();
    }

    @Override
    public int attempt() {
        return call.attempt();
    }

    @Override
    public String idempotencyKey() {
        return call.idempotencyKey();
    }

    @Override
    public Map<String, Object> properties() {
        return properties;
    }
}
