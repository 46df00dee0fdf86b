package dev.lockstep.core.values;

/** The first byte of each stored value. These numbers are in users' databases: add to them, never change one. */
final class Tag {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INT = 3;
    static final int DECIMAL = 4;
    static final int LONG_DECIMAL = 5;
    static final int STRING = 6;
    static final int TIMESTAMP = 7;
    static final int DATE = 8;
    static final int DURATION = 9;
    static final int LIST = 10;
    static final int MAP = 11;

    private Tag() {}
}
