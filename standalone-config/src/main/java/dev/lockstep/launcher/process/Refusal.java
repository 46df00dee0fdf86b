package dev.lockstep.launcher.process;

/** Why a command cannot go on, in words for its user: the cause and a mend. It is shown without a stack trace. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }
}
