package dev.lockstep.runtime.storage;

import java.sql.SQLException;

/** A statement of the engine's own failed. */
public final class StorageFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StorageFailure(SQLException cause) {
        super(cause.getMessage(), cause);
    }
}
