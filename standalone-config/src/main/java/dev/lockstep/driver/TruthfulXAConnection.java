package dev.lockstep.driver;

import java.sql.SQLException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PSQLState;
import org.postgresql.xa.PGXAConnection;

/**
 * Tells the transaction manager what really became of a branch: {@code XA_RB*} when it is known to be rolled back,
 * and {@code XAER_RMFAIL} when that is unknown or it is still prepared. The plain driver misleads in three ways:
 *
 * <ul>
 *   <li>Once a statement has failed, PostgreSQL answers COMMIT and PREPARE by rolling back, with no error. If a bean
 *       swallowed that failure, the other resources would commit without the rows.
 *   <li>A connection that is ended between prepare and commit gives {@code XAER_RMERR}, which means "rolled back".
 *       The branch is still prepared, and nobody would come back to commit it.
 *   <li>A serialization failure at commit is reported as an unknown outcome, though it is a plain rollback.
 * </ul>
 *
 * A branch that succeeds costs no more than with the plain driver: the server sends the transaction's state with
 * every answer.
 */
final class TruthfulXAConnection extends PGXAConnection {
    private final BaseConnection connection;
    private final LockExpiry expiry;
    private @Nullable Xid running;
    private @Nullable Xid rolledBack;

    TruthfulXAConnection(BaseConnection connection, LockExpiry expiry) throws SQLException {
        super(connection);
        this.connection = connection;
        this.expiry = expiry;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        super.start(xid, flags);
        expiry.begun();
        running = xid;
        rolledBack = null;
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        endsNow(xid);
        refuseIfDoomed(xid);
        if (endedItself(xid)) {
            throw rolledBack(xid, XAException.XA_RBPROTO, ownEnding());
        }
        try {
            int vote = super.prepare(xid);
            running = null;
            return vote;
        } catch (XAException failure) {
            throw outcomeOfFirstPhase(xid, failure);
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        endsNow(xid);
        if (onePhase) {
            refuseIfDoomed(xid);
            if (endedItself(xid)) {
                // Whether it said COMMIT or ROLLBACK is not known.
                throw rolledBack(xid, XAException.XAER_RMFAIL, ownEnding());
            }
        }
        try {
            super.commit(xid, onePhase);
            running = null;
        } catch (XAException failure) {
            throw onePhase ? outcomeOfFirstPhase(xid, failure) : outcomeOfSecondPhase(failure);
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        endsNow(xid);
        if (xid.equals(rolledBack)) {
            return;
        }
        try {
            super.rollback(xid);
        } catch (XAException failure) {
            throw outcomeOfSecondPhase(failure);
        }
    }

    private void endsNow(Xid xid) {
        if (xid.equals(running)) {
            expiry.ended();
        }
    }

    private void refuseIfDoomed(Xid xid) throws XAException {
        if (!xid.equals(running)) {
            return;
        }
        if (isLost()) {
            var cause = new SQLException("The connection was lost before the commit.", "08006");
            throw rolledBack(xid, XAException.XA_RBCOMMFAIL, cause);
        }
        if (connection.getTransactionState() == TransactionState.FAILED) {
            var cause = new SQLException(
                    "A statement of this transaction failed, and its error was caught. PostgreSQL cannot commit"
                            + " after that: let the error through, or write the statement so that it cannot fail.",
                    PSQLState.IN_FAILED_SQL_TRANSACTION.getState());
            throw rolledBack(xid, XAException.XA_RBROLLBACK, cause);
        }
    }

    /** The driver begins a branch at its start, so only a statement can have ended it. */
    private boolean endedItself(Xid xid) {
        return xid.equals(running) && connection.getTransactionState() == TransactionState.IDLE;
    }

    private static SQLException ownEnding() {
        return new SQLException(
                "A COMMIT or ROLLBACK statement ended a transaction that the container manages.", "2D000");
    }

    /** An error from a server that is still there means a rollback. Without an answer, anything may have happened. */
    private XAException outcomeOfFirstPhase(Xid xid, XAException failure) {
        if (!(failure.getCause() instanceof SQLException cause)) {
            return failure;
        }
        String state = String.valueOf(cause.getSQLState());
        if (isLost() || state.startsWith("08") || state.startsWith("57P")) {
            return failure(XAException.XAER_RMFAIL, cause);
        }
        return rolledBack(xid, state.startsWith("23") ? XAException.XA_RBINTEGRITY : XAException.XA_RBROLLBACK, cause);
    }

    /** Unless the server says that there is no such branch, it may still be prepared, and recovery must try again. */
    private static XAException outcomeOfSecondPhase(XAException failure) {
        if (failure.getCause() instanceof SQLException cause
                && !PSQLState.UNDEFINED_OBJECT.getState().equals(cause.getSQLState())) {
            return failure(XAException.XAER_RMFAIL, cause);
        }
        return failure;
    }

    private XAException rolledBack(Xid xid, int code, SQLException cause) {
        XAException outcome = failure(code, cause);
        try {
            super.rollback(xid);
        } catch (XAException e) {
            // The branch was never prepared, so it cannot outlive its connection.
            outcome.addSuppressed(e);
        }
        running = null;
        rolledBack = xid;
        return outcome;
    }

    private boolean isLost() {
        return connection.getQueryExecutor().isClosed();
    }

    private static XAException failure(int code, SQLException cause) {
        var failure = new XAException(cause.getMessage());
        failure.errorCode = code;
        failure.initCause(cause);
        return failure;
    }
}
