package dev.lockstep.launcher.terminal;

import java.util.HexFormat;

/** Keeps users' text from steering a terminal, or from posing as a line of its own. */
public final class Text {
    private Text() {}

    /** The escapes are JSON's, so JSON that passes through here means what it meant. */
    public static String escape(String text) {
        var safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (c == '\n') {
                safe.append("\\n");
            } else if (steers(c)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Control characters, Unicode's own line breaks, and those that reverse the direction of what follows. */
    private static boolean steers(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
