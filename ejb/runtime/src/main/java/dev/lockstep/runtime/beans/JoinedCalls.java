package dev.lockstep.runtime.beans;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Instant;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Calls a step bean in the turn's transaction. */
@ApplicationScoped
class JoinedCalls {
    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transaction;

    @Inject
    StepThreads threads;

    @Nullable
    Object call(StepBean bean, Effect.Call call, CallSite site) {
        JoinedTasks tasks = bean.isAsynchronous() ? new JoinedTasks(bean, transactions, threads.joined()) : null;
        StepRun run = new StepRun(bean, call, site, threads, tasks);
        try {
            return run.onThisThread(() -> {
                try {
                    return finish(
                            bean,
                            tasks == null ? run.invoke() : tasks.await(run.invokeAsynchronous(), site.deadline()));
                } finally {
                    if (tasks != null) {
                        tasks.end();
                    }
                    run.end();
                }
            });
        } catch (Exception | LinkageError e) {
            RuntimeException failure = isOverdue(site) ? timeout(bean, e) : Failures.inTransaction(bean, e);
            boolean harmless = failure instanceof StepError error && error.isHarmless();
            if (!harmless && transaction.getTransactionStatus() == Status.STATUS_ACTIVE) {
                // The container would commit after a checked exception, or any exception of a plain CDI bean.
                transaction.setRollbackOnly();
            }
            throw failure;
        }
    }

    private @Nullable Object finish(StepBean bean, @Nullable Object result) throws ReflectiveOperationException {
        if (transaction.getTransactionStatus() != Status.STATUS_ACTIVE) {
            throw StepError.dooming(bean.error("returned, but had marked the transaction for rollback, perhaps by "
                    + "catching an exception from JPA or another bean. Let that through, or throw a StepFailure."));
        }
        var contexts = PersistenceContexts.of(transaction);
        contexts.flush();
        // In between, so that an entity in the result has its generated values and can still load what it lacks.
        Object value = bean.valueOf(result);
        contexts.clear();
        return value;
    }

    private boolean isOverdue(CallSite site) {
        int status = transaction.getTransactionStatus();
        Instant deadline = site.deadline();
        // Only the transaction manager's timer rolls a transaction back under a running step.
        return status == Status.STATUS_ROLLEDBACK
                || status == Status.STATUS_ROLLING_BACK
                || (deadline != null && !Instant.now().isBefore(deadline));
    }

    private static StepError timeout(StepBean bean, Throwable cause) {
        String what = cause instanceof TimeoutException ? "had not completed its stage" : "was running";
        return StepError.dooming(WorkflowError.of(
                "transaction.timeout", "The time ran out while step bean '" + bean.name() + "' " + what + "."));
    }
}
