package dev.lockstep.core.values;

/** One of the {@link Limits} was passed. */
public class TooLarge extends BadValue {
    private static final long serialVersionUID = 1L;

    public TooLarge(String message) {
        super(message);
    }

    static TooLarge value() {
        return new TooLarge("The value is larger than the limit of " + (Limits.VALUE_SIZE >> 20)
                + " MB. Keep large data in a table, and its key in the workflow.");
    }

    static TooLarge nesting() {
        return new TooLarge("The value is nested deeper than the limit of " + Limits.NESTING + " levels.");
    }

    static TooLarge number() {
        return new TooLarge("The number is past the limit of " + Limits.DIGITS + " digits and " + Limits.EXPONENT
                + " decimal places. Round it, as in round(x, 2).");
    }
}
