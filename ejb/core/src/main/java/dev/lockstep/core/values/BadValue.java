package dev.lockstep.core.values;

/** A value cannot be made, read or used as asked. The message names the cause in the author's terms. */
public class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValue(String message) {
        super(message);
    }

    public BadValue(String message, Throwable cause) {
        super(message, cause);
    }
}
