package dev.lockstep.runtime.turns;

import jakarta.ejb.ApplicationException;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.function.Supplier;

/** Where the engine's transactions begin and end, but for those of the message-driven beans. */
@Stateless
public class ContainerTransaction {

    /** Rolls back without the container logging an error and discarding the bean: rolling back is ordinary here. */
    @ApplicationException(rollback = true)
    public static final class Abandoned extends Exception {
        private static final long serialVersionUID = 1L;

        Abandoned(Throwable cause) {
            super(null, cause, false, false);
        }
    }

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public <T> T run(Supplier<T> work) throws Abandoned {
        try {
            return work.get();
        } catch (RuntimeException | Error failure) {
            throw new Abandoned(failure);
        }
    }
}
