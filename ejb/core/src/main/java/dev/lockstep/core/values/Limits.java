package dev.lockstep.core.values;

/** The stated limits. Passing one is an error, never a silent cut. */
public final class Limits {
    /** Bytes in one value, as {@link Values#size} counts them. */
    public static final int VALUE_SIZE = 16 * 1024 * 1024;

    /** Lists and maps within one another. */
    public static final int NESTING = 100;

    /** The same for what the engine writes, which wraps values in lists and maps of its own. */
    public static final int ENVELOPE_NESTING = 500;

    /** Digits in a number, not counting leading zeros. */
    public static final int DIGITS = 1000;

    /** Decimal places in a number. */
    public static final int EXPONENT = 1000;

    /** Characters in one expression. */
    public static final int EXPRESSION_LENGTH = 100_000;

    /** Operations within one another in one expression. */
    public static final int EXPRESSION_NESTING = 100;

    /** Work in one evaluation. A unit is about one operation, or eight bytes read or made. */
    public static final int EXPRESSION_COST = 10_000_000;

    /** Instants of a schedule that are started, or listed as skipped, in one go. */
    public static final int SCHEDULE_BATCH = 100;

    private Limits() {}
}
