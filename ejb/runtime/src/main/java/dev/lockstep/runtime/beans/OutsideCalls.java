package dev.lockstep.runtime.beans;

import dev.lockstep.core.interpreter.Effect;
import dev.lockstep.runtime.turns.CallSite;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Calls a step bean apart from any turn. While an asynchronous one is pending, only its future is kept. */
@ApplicationScoped
class OutsideCalls {
    private static final Logger LOG = Logger.getLogger(OutsideCalls.class);

    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    @Inject
    StepThreads threads;

    @SuppressWarnings("FutureReturnValueIgnored") // The clean-up has no outcome of its own.
    CompletableFuture<@Nullable Object> call(StepBean bean, Effect.Call call, CallSite site) {
        CompletableFuture<@Nullable Object> outcome = new CompletableFuture<>();
        StepRun run =
                new StepRun(bean, call, site, threads, (inContainer, work) -> accept(bean, outcome, inContainer, work));
        if (bean.isAsynchronous()) {
            start(bean, run, outcome);
        } else {
            settle(bean, outcome, () -> run.onThisThread(() -> guarded(bean, () -> bean.valueOf(run.invoke()))));
        }
        outcome.whenComplete((value, failure) -> {
            bean.archive().untrack(outcome);
            run.end();
        });
        return outcome;
    }

    private void start(StepBean bean, StepRun run, CompletableFuture<@Nullable Object> outcome) {
        try {
            CompletionStage<?> stage = run.onThisThread(() -> guarded(bean, run::invokeAsynchronous));
            bean.archive().track(outcome, bean);
            stage.whenCompleteAsync(
                    (result, failure) -> {
                        if (failure != null) {
                            fail(bean, outcome, failure);
                        } else {
                            settle(
                                    bean,
                                    outcome,
                                    () -> ThreadSetting.withLoader(bean.loader(), () -> bean.valueOf(result)));
                        }
                    },
                    threads.endings());
        } catch (Exception | LinkageError e) {
            fail(bean, outcome, e);
        }
    }

    private void accept(StepBean bean, CompletableFuture<?> outcome, Executor inContainer, Callable<?> work) {
        if (outcome.isDone()) {
            throw StepRun.tooLate(bean);
        }
        threads.outside().execute(() -> {
            try {
                inContainer.execute(() -> runTask(bean, outcome, work));
            } catch (RuntimeException | Error e) {
                threads.endings().execute(() -> fail(bean, outcome, e));
            }
        });
    }

    private void runTask(StepBean bean, CompletableFuture<?> outcome, Callable<?> work) {
        try (AutoCloseable unused = () -> dropTransaction(bean)) {
            work.call();
        } catch (Exception e) {
            threads.endings().execute(() -> fail(bean, outcome, e));
        }
    }

    /** A transactional method gets a transaction of its own, which ends when it returns, and rolls back if it throws. */
    private <T extends @Nullable Object> T guarded(StepBean bean, Callable<T> method) throws Exception {
        if (!bean.isTransactional()) {
            try (AutoCloseable unused = () -> dropTransaction(bean)) {
                return method.call();
            }
        }
        transactions.begin();
        try {
            T result = method.call();
            transactions.commit();
            return result;
        } finally {
            if (transactions.getTransaction() != null) {
                transactions.rollback();
            }
        }
    }

    /** The next instance to use this thread must not find itself in a transaction that the bean forgot. */
    private void dropTransaction(StepBean bean) throws SystemException {
        transactions.setTransactionTimeout(0);
        if (transactions.getTransaction() != null) {
            transactions.rollback();
            throw new IllegalStateException(
                    "'" + bean.name() + "' left a transaction open, which has been rolled back. Commit it.");
        }
    }

    private static void settle(
            StepBean bean, CompletableFuture<@Nullable Object> outcome, Callable<@Nullable Object> value) {
        try {
            outcome.complete(value.call());
        } catch (Exception | LinkageError e) {
            fail(bean, outcome, e);
        }
    }

    private static void fail(StepBean bean, CompletableFuture<?> outcome, Throwable failure) {
        if (outcome.isDone()) {
            LOG.warnf("Step bean '%s' failed after its step had ended: %s", bean.name(), failure.toString());
        } else {
            outcome.completeExceptionally(Failures.outside(bean, failure));
        }
    }
}
