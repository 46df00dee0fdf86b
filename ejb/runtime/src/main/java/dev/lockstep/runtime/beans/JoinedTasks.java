package dev.lockstep.runtime.beans;

import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A step's work on other threads, in the turn's transaction.
 *
 * <p>Two threads at once in one entity manager or connection corrupt it without a word. So the transaction is a baton
 * that one thread holds at a time: first the turn's, which calls the method, then one that works through the queued
 * tasks, and at last the turn's again.
 */
final class JoinedTasks implements StepRun.Tasks {
    /** How long an interrupted task gets to let go of the transaction before that is rolled back under it. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private record Task(Executor inContainer, Callable<?> work) {}

    private final StepBean bean;
    private final TransactionManager transactions;
    private final Executor threads;

    private final Queue<Task> queue = new ArrayDeque<>();
    private @Nullable Transaction baton;
    private @Nullable Thread runner;
    private boolean working;
    private boolean ended;
    private boolean completed;
    private @Nullable Object result;
    private @Nullable Throwable failure;

    JoinedTasks(StepBean bean, TransactionManager transactions, Executor threads) {
        this.bean = bean;
        this.transactions = transactions;
        this.threads = threads;
    }

    @Override
    public synchronized void accept(Executor inContainer, Callable<?> work) {
        if (ended) {
            throw StepRun.tooLate(bean);
        }
        queue.add(new Task(inContainer, work));
        startWorking();
    }

    /** Lends the transaction to the tasks until the stage is complete and all of them are done. */
    @Nullable
    Object await(CompletionStage<?> stage, @Nullable Instant deadline) throws Exception {
        Transaction transaction = transactions.suspend();
        try {
            stage.whenComplete(this::complete);
            return lend(transaction, deadline == null ? Instant.MAX : deadline);
        } finally {
            transactions.resume(transaction);
        }
    }

    synchronized void end() {
        ended = true;
        queue.clear();
    }

    private synchronized @Nullable Object lend(Transaction transaction, Instant deadline)
            throws InterruptedException, TimeoutException, ExecutionException {
        baton = transaction;
        startWorking();
        try {
            if (!waitUntil(() -> (completed || failure != null) && !working, deadline)) {
                throw new TimeoutException();
            }
        } finally {
            end();
            if (runner != null) {
                runner.interrupt();
            }
            waitUntil(() -> !working, Instant.now().plus(GRACE));
        }
        if (failure != null) {
            throw new ExecutionException(failure);
        }
        return result;
    }

    private synchronized boolean waitUntil(BooleanSupplier condition, Instant deadline) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Duration left = Duration.between(Instant.now(), deadline);
            if (left.isNegative()) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, TimeUnit.NANOSECONDS.convert(left));
        }
        return true;
    }

    private synchronized void complete(@Nullable Object value, @Nullable Throwable error) {
        if (error != null) {
            fail(error);
        }
        result = value;
        completed = true;
        notifyAll();
    }

    private synchronized void fail(Throwable error) {
        if (failure == null) {
            failure = error;
        }
        end();
    }

    private synchronized void startWorking() {
        Transaction transaction = baton;
        if (transaction != null && !working && !queue.isEmpty()) {
            threads.execute(() -> work(transaction));
            working = true;
        }
    }

    private void work(Transaction transaction) {
        for (Task task = next(); task != null; task = next()) {
            Callable<?> work = task.work;
            try {
                task.inContainer.execute(() -> runIn(transaction, work));
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        }
    }

    private void runIn(Transaction transaction, Callable<?> work) {
        try {
            transactions.resume(transaction);
            try {
                work.call();
            } finally {
                transactions.suspend();
            }
        } catch (Exception e) {
            fail(e);
        }
    }

    private synchronized @Nullable Task next() {
        Task task = queue.poll();
        working = task != null;
        runner = working ? Thread.currentThread() : null;
        if (!working) {
            notifyAll();
        }
        return task;
    }
}
