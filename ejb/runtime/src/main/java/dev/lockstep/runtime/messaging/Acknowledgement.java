package dev.lockstep.runtime.messaging;

import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ActiveMQXAResource;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.jboss.tm.XAResourceWrapper;

/**
 * Acknowledges messages as it is enlisted.
 *
 * <p>The session enters the branch, acknowledges and leaves it within {@link #start}. Enlisted in the usual way, it could
 * be taken out by the transaction's timeout just before an acknowledgement, which the broker would then commit by itself.
 */
abstract class Acknowledgement implements XAResource {
    final ClientSession session;
    private final List<Held> messages;

    private Acknowledgement(ClientSession session, List<Held> messages) {
        this.session = session;
        this.messages = messages;
    }

    /** In the branch of the transaction's other sessions, which saves the embedded broker two syncs. */
    static final class Joined extends Acknowledgement implements ActiveMQXAResource {
        Joined(ClientSession session, List<Held> messages) {
            super(session, messages);
        }

        /** Lets Artemis see that this is the broker of its other sessions. */
        @Override
        public XAResource getResource() {
            return session;
        }

        @Override
        public boolean isSameRM(XAResource other) throws XAException {
            return session.isSameRM(other);
        }
    }

    /**
     * In a branch of its own, for a broker that can outlive the connection. When a connection fails, Artemis rolls back
     * the last branch of each session unless that session itself completed it. For one that another session has committed
     * this fails, and the messages that the session held are then offered to nobody until the broker restarts.
     */
    static final class Apart extends Acknowledgement implements XAResourceWrapper {
        Apart(ClientSession session, List<Held> messages) {
            super(session, messages);
        }

        /** The server's name for this broker, by which recovery knows that it has asked for the branch. */
        @Override
        public String getJndiName() {
            return Sender.FACTORY + " NodeId:" + ((ClientSessionInternal) session).getNodeId();
        }

        @Override
        public String getProductName() {
            return "ActiveMQ Artemis";
        }

        @Override
        public String getProductVersion() {
            return String.valueOf(session.getVersion());
        }

        /** Not the session, which others would join. */
        @Override
        public XAResource getResource() {
            return this;
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return false;
        }
    }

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
