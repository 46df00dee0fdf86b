package dev.lockstep.it.harness;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A resource that votes yes and holds nothing, for tests to give the one behaviour that they need. */
public interface IdleResource extends XAResource {
    @Override
    default void start(Xid xid, int flags) {}

    @Override
    default void end(Xid xid, int flags) {}

    @Override
    default int prepare(Xid xid) {
        return XA_OK;
    }

    @Override
    default void rollback(Xid xid) {}

    @Override
    default void forget(Xid xid) {}

    @Override
    default Xid[] recover(int flag) {
        return new Xid[0];
    }

    @Override
    default boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    default int getTransactionTimeout() {
        return 0;
    }

    @Override
    default boolean setTransactionTimeout(int seconds) {
        return false;
    }
}
