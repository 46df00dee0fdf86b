package dev.lockstep.runtime.messaging;

import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ActiveMQXAResource;

/**
 * Acknowledges messages as it is enlisted.
 *
 * <p>The session enters the branch, acknowledges and leaves it within {@link #start}. Enlisted in the usual way, it could
 * be taken out by the transaction's timeout just before an acknowledgement, which the broker would then commit by itself.
 */
record Acknowledgement(ClientSession session, List<Held> messages) implements ActiveMQXAResource {
    @Override
    public void start(Xid xid, int flags) throws XAException {
        session.start(xid, flags);
        try {
            for (Held held : messages) {
                held.message.individualAcknowledge();
            }
        } catch (ActiveMQException e) {
            throw (XAException) new XAException(XAException.XAER_RMERR).initCause(e);
        } finally {
            session.end(xid, TMSUCCESS);
        }
    }

    @Override
    public void end(Xid xid, int flags) {}

    /** Lets Artemis see that this is the broker of its other sessions, so that all share one branch. */
    @Override
    public XAResource getResource() {
        return session;
    }

    @Override
    public boolean isSameRM(XAResource other) throws XAException {
        return session.isSameRM(other);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return session.prepare(xid);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        session.commit(xid, onePhase);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        session.rollback(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        session.forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return session.recover(flags);
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return session.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return session.setTransactionTimeout(seconds);
    }
}
