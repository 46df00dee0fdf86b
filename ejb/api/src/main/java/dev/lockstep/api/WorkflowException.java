package dev.lockstep.api;

import jakarta.ejb.ApplicationException;
import org.jspecify.annotations.Nullable;

/** A call of {@link Workflows} was not carried out. Leaving an EJB, it rolls the transaction back. */
@ApplicationException(rollback = true)
public abstract sealed class WorkflowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private WorkflowException(String message) {
        super(message);
    }

    /** The request is wrong, as with input of the wrong type. The message names the field. */
    public static final class Refused extends WorkflowException {
        private static final long serialVersionUID = 1L;

        public Refused(String message) {
            super(message);
        }
    }

    /** There is no such workflow or instance. */
    public static final class NotFound extends WorkflowException {
        private static final long serialVersionUID = 1L;

        public NotFound(String message) {
            super(message);
        }
    }

    /** The key is in use with other input, or the instance has ended. */
    public static final class Conflict extends WorkflowException {
        private static final long serialVersionUID = 1L;

        private final @Nullable String instanceId;

        public Conflict(String message, @Nullable String instanceId) {
            super(message);
            this.instanceId = instanceId;
        }

        /** The instance that stands in the way. */
        public @Nullable String instanceId() {
            return instanceId;
        }
    }

    /** The instance is busy, or the engine is not running. The same call may succeed later. */
    public static final class Unavailable extends WorkflowException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String message) {
            super(message);
        }
    }
}
