package dev.lockstep.runtime.beans;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.api.StepFailure;
import dev.lockstep.api.WorkflowException;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.data.SqlErrors;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.ejb.ConcurrentAccessTimeoutException;
import jakarta.ejb.EJBException;
import jakarta.persistence.OptimisticLockException;
import jakarta.transaction.TransactionalException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Says what a step bean's exception means: an error for the workflow, or something that will pass. */
final class Failures {
    private static final Logger LOG = Logger.getLogger(Failures.class);
    private static final int LONGEST_MESSAGE = 4000;
    private static final int LONGEST_CHAIN = 50;
    private static final List<Class<?>> WRAPPERS = List.of(
            InvocationTargetException.class,
            UndeclaredThrowableException.class,
            CompletionException.class,
            ExecutionException.class,
            EJBException.class,
            TransactionalException.class);

    private Failures() {}

    static RuntimeException inTransaction(StepBean bean, Throwable thrown) {
        return translate(bean, thrown, StepError::dooming);
    }

    /** Only with a {@link StepFailure} does the bean vouch that its work was not done. */
    static RuntimeException outside(StepBean bean, Throwable thrown) {
        return translate(bean, thrown, StepError::harmless);
    }

    /** An exception's message can be anything, but the error must be saved. */
    static String storable(String message) {
        String cut = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        return new String(cut.getBytes(UTF_8), UTF_8);
    }

    private static RuntimeException translate(
            StepBean bean, Throwable thrown, Function<WorkflowError, StepError> declared) {
        if (thrown instanceof StepError own) {
            return own;
        }
        List<Throwable> chain = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(LONGEST_CHAIN)
                .toList();
        for (Throwable link : chain) {
            if (link instanceof StepFailure failure) {
                return declared.apply(errorOf(bean, failure));
            }
        }
        if (!bean.archive().isRunning()) {
            return bean.away(thrown);
        }
        RuntimeException sql = SqlErrors.translate(thrown);
        if (sql != null) {
            return sql;
        }
        if (chain.stream().anyMatch(Failures::willPass)) {
            return new TryAgain("another try of step bean '" + bean.name() + "' after a lock conflict", thrown);
        }
        if (chain.stream().noneMatch(EJBException.class::isInstance)) {
            // The EJB container has logged those that it wrapped.
            LOG.warnf(named(chain), "Step bean '%s' failed", bean.name());
        }
        return StepError.dooming(bean.error("failed: " + describe(chain)));
    }

    private static WorkflowError errorOf(StepBean bean, StepFailure failure) {
        try {
            Object data = bean.archive().binder().toValue(failure.data());
            return new WorkflowError(
                    storable(failure.type()), storable(String.valueOf(failure.getMessage())), data, null);
        } catch (BadValue e) {
            return bean.error("threw " + failure.type() + " with data that a workflow cannot hold. " + e.getMessage());
        }
    }

    private static boolean willPass(Throwable link) {
        return link instanceof OptimisticLockException
                || link instanceof ConcurrentAccessTimeoutException
                || link instanceof WorkflowException.Unavailable;
    }

    private static String describe(List<Throwable> chain) {
        String named = named(chain).toString();
        String root = chain.get(chain.size() - 1).toString();
        return named.contains(root) ? named : named + ", caused by " + root;
    }

    /** The exception as the bean threw it. */
    private static Throwable named(List<Throwable> chain) {
        return chain.stream()
                .filter(link -> WRAPPERS.stream().noneMatch(wrapper -> wrapper.isInstance(link)))
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
    }
}
