package dev.lockstep.testkit;

/** The server would refuse this too, as a conflict with how things stand. */
public final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refused(String message) {
        super(message);
    }

    static Refused ended(Row row) {
        return new Refused(row + " has ended as " + row.status().label() + ".");
    }

    static Refused only(String which, String action, Row row) {
        return new Refused("Only " + which + " instance can be " + action + ", but " + row + " is "
                + row.status().label() + ".");
    }
}
