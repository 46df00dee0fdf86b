package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** CEL's functions on strings, and its string extension. Positions and sizes count code points. */
final class StringFunctions {
    private StringFunctions() {}

    static void addTo(Library library) {
        library.add(
                "contains",
                "text.contains(part)",
                2,
                2,
                a -> a.get(0) instanceof List<?> list
                        ? Comparison.indexOf(a.in, list, a.get(1)) >= 0
                        : searched(a).contains(a.string(1)));
        library.add(
                "startsWith",
                "text.startsWith(part)",
                2,
                2,
                a -> a.stringUnread(0).startsWith(a.string(1)));
        library.add(
                "endsWith", "text.endsWith(part)", 2, 2, a -> a.stringUnread(0).endsWith(a.string(1)));
        library.add("matches", "text.matches(pattern)", 2, 2, a -> Patterns.find(a.in, a.string(1), a.string(0)));
        library.add(
                "indexOf",
                "text.indexOf(part, from)",
                2,
                3,
                a -> a.get(0) instanceof List<?> list && !a.has(2)
                        ? Comparison.indexOf(a.in, list, a.get(1))
                        : indexOf(a));
        library.add("lastIndexOf", "text.lastIndexOf(part, from)", 2, 3, StringFunctions::lastIndexOf);
        library.add("charAt", "text.charAt(index)", 2, 2, StringFunctions::charAt);
        library.add("substring", "text.substring(from, to)", 2, 3, StringFunctions::substring);
        library.add("lowerAscii", "text.lowerAscii()", 1, 1, a -> changeCase(a.string(0), 'A', 'a'));
        library.add("upperAscii", "text.upperAscii()", 1, 1, a -> changeCase(a.string(0), 'a', 'A'));
        library.add("lower", "text.lower()", 1, 1, a -> changeCase(a, text -> text.toLowerCase(Locale.ROOT)));
        library.add("upper", "text.upper()", 1, 1, a -> changeCase(a, text -> text.toUpperCase(Locale.ROOT)));
        library.add("trim", "text.trim()", 1, 1, a -> trim(a.string(0)));
        library.add("replace", "text.replace(old, new, times)", 3, 4, StringFunctions::replace);
        library.add("split", "text.split(separator, parts)", 2, 3, StringFunctions::split);
        library.add("join", "list.join(separator)", 1, 2, StringFunctions::join);
        library.add("format", "text.format(list)", 2, 2, a -> Formatting.format(a.in, a.string(0), a.list(1)));
        library.add("strings.quote", "strings.quote(text)", 1, 1, a -> {
            a.stringUnread(0);
            return Conversions.toJson(a);
        });
    }

    /** The first argument, paid for at the worst that searching it for the second can take. */
    private static String searched(Arguments a) {
        String text = a.string(0);
        int part = a.stringUnread(1).length();
        a.in.spendBytes(Math.max(0L, text.length() - part) * (part / 16));
        return text;
    }

    /** The offset in chars of the position that an argument gives. */
    private static int offset(Arguments a, String text, int position) {
        return text.offsetByCodePoints(0, a.between(position, 0, text.codePointCount(0, text.length())));
    }

    private static long position(String text, int offset) {
        return offset < 0 ? -1 : text.codePointCount(0, offset);
    }

    private static long indexOf(Arguments a) {
        String text = searched(a);
        return position(text, text.indexOf(a.string(1), a.has(2) ? offset(a, text, 2) : 0));
    }

    private static long lastIndexOf(Arguments a) {
        String text = searched(a);
        return position(text, text.lastIndexOf(a.string(1), a.has(2) ? offset(a, text, 2) : text.length()));
    }

    private static String charAt(Arguments a) {
        String text = a.string(0);
        int at = offset(a, text, 1);
        return at == text.length() ? "" : Character.toString(text.codePointAt(at));
    }

    private static String substring(Arguments a) {
        String text = a.string(0);
        int from = offset(a, text, 1);
        int to = a.has(2) ? offset(a, text, 2) : text.length();
        if (to < from) {
            throw a.wrong(2, "an end that is not before the start");
        }
        return text.substring(from, to);
    }

    private static String changeCase(String text, char from, char to) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= from && letters[i] < from + 26) {
                letters[i] = (char) (letters[i] - from + to);
            }
        }
        return new String(letters);
    }

    /** Java copies its whole result for each letter that grows, as ß does, so long text goes in pieces. */
    private static String changeCase(Arguments a, UnaryOperator<String> change) {
        String text = a.string(0);
        StringBuilder changed = new StringBuilder();
        for (int from = 0; from < text.length(); ) {
            int to = Math.min(text.length(), from + 128);
            // A piece ends with a word where it can, because a Greek word's last letter has a form of its own.
            while (to < text.length() && to < from + 256 && !isSpace(text.charAt(to))) {
                to++;
            }
            to += to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            changed.append(change.apply(text.substring(from, to)));
            from = to;
        }
        a.in.spendText(changed.length());
        return changed.toString();
    }

    private static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** Java's own idea of white space leaves out the no-break space that pasted text so often has. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u0085';
    }

    private static String replace(Arguments a) {
        String text = searched(a);
        String old = a.string(1);
        String replacement = a.string(2);
        long times = a.has(3) ? a.integer(3) : -1;
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = text.indexOf(old); at >= 0 && times != 0; times--) {
            a.in.spend(1);
            Values.checkSize((long) result.length() + replacement.length());
            result.append(text, copied, at).append(replacement);
            copied = at + old.length();
            at = next(text, old, copied);
        }
        a.in.spendText((long) result.length() + text.length() - copied);
        return result.append(text, copied, text.length()).toString();
    }

    private static List<@Nullable Object> split(Arguments a) {
        String text = searched(a);
        String separator = a.string(1);
        long most = a.has(2) ? a.integer(2) : -1;
        Items parts = new Items(a.in);
        int from = 0;
        boolean more = most != 0 && !(text.isEmpty() && separator.isEmpty());
        while (more) {
            int at = next(text, separator, from);
            more = at >= 0 && at < text.length() && parts.size() + 1 != most;
            a.in.spend(Evaluation.OBJECT);
            parts.add(text.substring(from, more ? at : text.length()));
            from = at + separator.length();
        }
        return parts.toList();
    }

    /** Where the part next occurs, or -1. An empty one occurs after each code point. */
    private static int next(String text, String part, int from) {
        if (!part.isEmpty()) {
            return text.indexOf(part, from);
        }
        return from < text.length() ? text.offsetByCodePoints(from, 1) : -1;
    }

    private static String join(Arguments a) {
        List<@Nullable Object> items = a.list(0);
        String separator = a.has(1) ? a.string(1) : "";
        List<String> texts = new ArrayList<>();
        long length = -separator.length();
        for (Object item : items) {
            a.in.spend(1);
            String text = a.in.text(item);
            texts.add(text);
            length += (long) separator.length() + text.length();
        }
        a.in.spendText(Math.max(0, length));
        return String.join(separator, texts);
    }
}
