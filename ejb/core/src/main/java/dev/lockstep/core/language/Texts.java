package dev.lockstep.core.language;

import dev.lockstep.core.values.BadValue;

/** Keeps text within what can be stored and indexed. */
public final class Texts {
    private Texts() {}

    /** At most that long, and ending in "..." if something was cut. */
    public static String cut(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        int end = longest - 3;
        return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end) + "...";
    }

    /** The text itself, unless it is too long or has a NUL; {@code what} begins the sentence that says so. */
    public static String bounded(String text, String what, int longest) {
        if (text.length() > longest) {
            throw new BadValue(what + " is longer than the limit of " + longest + " characters.");
        }
        if (text.indexOf('\0') >= 0) {
            throw new BadValue(what + " cannot contain the character NUL.");
        }
        return text;
    }
}
