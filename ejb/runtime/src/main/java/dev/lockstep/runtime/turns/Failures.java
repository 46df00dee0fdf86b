package dev.lockstep.runtime.turns;

import com.google.common.base.Throwables;
import dev.lockstep.core.interpreter.Rollback;
import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.runtime.data.SqlErrors;
import dev.lockstep.runtime.engine.Refusal;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.transaction.HeuristicMixedException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** Tells whose fault a failure is: nobody's, the workflow's, or the engine's. */
public final class Failures {
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String IN_FAILED_TRANSACTION = "25P02";
    private static final int DEEPEST = 100;

    private Failures() {}

    /** Why the failure will pass by itself, or null if it will not. */
    public static @Nullable String passingReason(Throwable failure) {
        if (failure instanceof Rollback) {
            return null;
        }
        if (failure instanceof TryAgain
                || failure instanceof Stale
                || (failure instanceof Refusal refusal && refusal.isPassing())) {
            return failure.getMessage();
        }
        RuntimeException sql = SqlErrors.translate(failure);
        if (sql != null) {
            return sql instanceof TryAgain ? sql.getMessage() : null;
        }
        for (Throwable cause : chain(failure)) {
            if (cause instanceof JMSException || cause instanceof JMSRuntimeException) {
                return "the broker failed: " + cause.getMessage();
            }
            if (cause instanceof HeuristicMixedException || (cause instanceof XAException xa && !isVote(xa))) {
                return "a resource could not be reached at the commit";
            }
        }
        return null;
    }

    /** The error of a round that ran one event alone; null if the failure will pass by itself. */
    public static @Nullable String lastingError(RoundFailed failed, Terms terms) {
        if (terms.isOverdue()) {
            return "transaction.timeout: It did not finish in time.";
        }
        if (passingReason(failed.reason()) != null) {
            return null;
        }
        Rollback rollback = forWorkflow(failed);
        return rollback == null ? failed.reason().toString() : String.valueOf(rollback.getMessage());
    }

    static boolean isLockTimeout(Throwable failure) {
        return LOCK_NOT_AVAILABLE.equals(SqlErrors.state(failure));
    }

    /** What a lone run's lasting failure means to its workflow; null if it is a fault of the engine's. */
    public static @Nullable Rollback forWorkflow(RoundFailed failed) {
        Throwable reason = failed.reason();
        if (reason instanceof Rollback rollback) {
            return rollback;
        }
        for (Throwable cause : chain(reason)) {
            if (cause instanceof SQLException error && IN_FAILED_TRANSACTION.equals(error.getSQLState())) {
                // The driver hands over the error that was caught, if it still has it.
                return stepFailed(
                        "A step bean caught an SQL error and went on, but PostgreSQL had ended the transaction."
                                + (error.getCause() instanceof SQLException caught
                                        ? " The error: " + SqlErrors.message(caught)
                                        : ""));
            }
        }
        if (!failed.atCommit()) {
            return null;
        }
        return SqlErrors.translate(reason) instanceof StepError refused
                ? new Rollback(refused.error())
                : stepFailed("The transaction could not commit: " + Throwables.getRootCause(reason));
    }

    private static Rollback stepFailed(String message) {
        return new Rollback(WorkflowError.of("step.failed", message));
    }

    /** Whether the resource answered, and said no. */
    private static boolean isVote(XAException failure) {
        return failure.errorCode >= XAException.XA_RBBASE
                && failure.errorCode <= XAException.XA_RBEND
                && failure.errorCode != XAException.XA_RBCOMMFAIL
                && failure.errorCode != XAException.XA_RBDEADLOCK
                && failure.errorCode != XAException.XA_RBTRANSIENT;
    }

    /** Causes and suppressed exceptions: the transaction manager reports a resource's error as suppressed. */
    private static List<Throwable> chain(Throwable failure) {
        List<Throwable> all = new ArrayList<>(List.of(failure));
        for (int i = 0; i < all.size() && i < DEEPEST; i++) {
            Collections.addAll(all, all.get(i).getSuppressed());
            Throwable cause = all.get(i).getCause();
            if (cause != null) {
                all.add(cause);
            }
        }
        return all;
    }
}
