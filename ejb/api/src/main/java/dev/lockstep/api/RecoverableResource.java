package dev.lockstep.api;

import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * Lets the transaction manager finish, after a crash, the branches of an {@link XAResource} that a step enlists
 * itself. Each CDI bean of this type is registered for recovery for as long as its archive is deployed.
 */
@FunctionalInterface
public interface RecoverableResource {

    /** Asked at every recovery scan, so keep the connection. After an exception the next scan asks again. */
    XAResource forRecovery() throws XAException;
}
