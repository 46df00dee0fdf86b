package dev.lockstep.runtime.turns;

import com.google.common.base.Throwables;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBTransactionRolledbackException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Runs work in a container transaction of its own. A return means that it has committed. */
@ApplicationScoped
public class Transactions {
    @Inject
    ContainerTransaction container;

    @Resource(lookup = "java:/TransactionManager")
    TransactionManager manager;

    @Resource(lookup = "java:jboss/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry registry;

    public boolean isActive() {
        return registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
    }

    /** What the work throws comes out unwrapped, after the rollback. */
    public <T> T inNew(Supplier<T> work) {
        AtomicBoolean committed = new AtomicBoolean();
        T result;
        try {
            result = container.run(() -> {
                afterCommit(() -> committed.set(true));
                return work.get();
            });
        } catch (ContainerTransaction.Abandoned abandoned) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(abandoned.getCause()));
            throw new IllegalStateException(abandoned);
        }
        if (!committed.get()) {
            // The container returns normally from a transaction that was marked for rollback.
            throw new EJBTransactionRolledbackException(
                    "the transaction did not commit", new RollbackException("the transaction was marked for rollback"));
        }
        return result;
    }

    /** The container counts in whole seconds, so the timeout is rounded up. */
    public <T> T inNew(Duration timeout, Supplier<T> work) {
        setTimeout((int) Math.max(
                1, Math.min(Integer.MAX_VALUE, timeout.plusNanos(999_999_999).toSeconds())));
        try {
            return inNew(() -> {
                // Transactions that a step bean begins get the usual timeout.
                setTimeout(0);
                return work.get();
            });
        } finally {
            setTimeout(0);
        }
    }

    /** Runs an action once the current transaction has committed. It must be quick, and touch no resource. */
    public void afterCommit(Runnable action) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }

    private void setTimeout(int seconds) {
        try {
            manager.setTransactionTimeout(seconds);
        } catch (SystemException e) {
            throw new IllegalStateException(e);
        }
    }
}
