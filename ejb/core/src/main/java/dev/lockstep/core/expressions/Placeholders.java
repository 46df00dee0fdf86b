package dev.lockstep.core.expressions;

/** Finds where a {@code ${...}} ends, given that the expression may have braces, quotes and comments of its own. */
final class Placeholders {
    private Placeholders() {}

    /** The offset of the brace that closes the expression beginning at {@code start}, or -1. */
    static int end(String text, int start) {
        int depth = 0;
        int at = start;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '\'' || c == '"') {
                at = afterString(text, at);
            } else if (text.startsWith("//", at)) {
                int lineEnd = text.indexOf('\n', at);
                at = lineEnd < 0 ? text.length() : lineEnd;
            } else if (c == '}' && depth == 0) {
                return at;
            } else {
                depth += c == '{' ? 1 : c == '}' ? -1 : 0;
                at++;
            }
        }
        return -1;
    }

    /** The text with a {@code ${ }} around all of it turned into spaces, so that offsets stay as they were. */
    static String unwrapped(String text) {
        int open = text.length() - text.stripLeading().length();
        int close = text.stripTrailing().length() - 1;
        if (!text.startsWith("${", open) || end(text, open + 2) != close) {
            return text;
        }
        return " ".repeat(open + 2) + text.substring(open + 2, close);
    }

    private static int afterString(String text, int open) {
        String single = text.substring(open, open + 1);
        String quote = text.startsWith(single.repeat(3), open) ? single.repeat(3) : single;
        boolean raw = Character.toLowerCase(text.charAt(open - 1)) == 'r';
        int at = open + quote.length();
        while (at < text.length() && !text.startsWith(quote, at)) {
            at += !raw && text.charAt(at) == '\\' ? 2 : 1;
        }
        return at + quote.length();
    }
}
