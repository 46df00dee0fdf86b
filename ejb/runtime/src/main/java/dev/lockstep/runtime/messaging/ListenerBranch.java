package dev.lockstep.runtime.messaging;

import jakarta.jms.Message;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;

/**
 * The XA branch in which a message-driven bean receives. It is the transaction's first, and branches commit in the order
 * in which they began, so a message sent in that branch would be visible before its rows.
 */
final class ListenerBranch {
    private static final VarHandle SESSION = sessionOfMessage();

    private ListenerBranch() {}

    /** Makes sessions that come later begin a branch of their own, after the databases', instead of joining this one. */
    static void keepSendsOut(Message received) {
        ((ClientSessionInternal) SESSION.get((ActiveMQMessage) received)).setForceNotSameRM(true);
    }

    /** The resource adapter has no setting for this, and no way to reach the session but through its message. */
    private static VarHandle sessionOfMessage() {
        try {
            return MethodHandles.privateLookupIn(ActiveMQMessage.class, MethodHandles.lookup())
                    .findVarHandle(ActiveMQMessage.class, "session", ClientSession.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of Artemis is not one that Lockstep supports", e);
        }
    }
}
