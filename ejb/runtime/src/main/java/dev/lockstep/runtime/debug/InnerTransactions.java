package dev.lockstep.runtime.debug;

import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wildfly.transaction.client.AbstractTransaction;
import org.wildfly.transaction.client.CreationListener;
import org.wildfly.transaction.client.LocalTransactionContext;

/** Refuses the commit of any transaction that a step bean begins on a dry run's thread, as with REQUIRES_NEW. */
final class InnerTransactions implements CreationListener, Synchronization {
    private static final String LIFECYCLE = "org.jboss.as.ejb3.tx.LifecycleCMTTxInterceptor";

    private final Thread thread = Thread.currentThread();

    private InnerTransactions() {}

    static @Nullable Object forbiddenDuring(Supplier<@Nullable Object> call) {
        LocalTransactionContext server = LocalTransactionContext.getCurrent();
        InnerTransactions listener = new InnerTransactions();
        server.registerCreationListener(listener);
        try {
            return call.get();
        } finally {
            server.removeCreationListener(listener);
        }
    }

    @Override
    public void transactionCreated(AbstractTransaction transaction, CreatedBy by) {
        if (thread.equals(Thread.currentThread()) && !isMakingABean()) {
            try {
                transaction.registerSynchronization(this);
            } catch (RollbackException | SystemException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** WildFly makes each instance of an EJB in a new transaction, which is no work of the step's. */
    private static boolean isMakingABean() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(LIFECYCLE)));
    }

    @Override
    public void beforeCompletion() {
        throw new IllegalStateException("A debugging run that is not live cannot commit, and the bean has begun a"
                + " transaction of its own. Debug it in a live run, and there step over any 'transaction' around"
                + " it: each move inside one calls the bean again, and its own transaction commits each time.");
    }

    @Override
    public void afterCompletion(int status) {}
}
