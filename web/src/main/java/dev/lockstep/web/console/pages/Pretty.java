package dev.lockstep.web.console.pages;

import dev.lockstep.core.values.Json;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as indented JSON with its exact digits. A value may be megabytes, so it stops after a screenful or two. */
public final class Pretty {
    private static final int LONGEST = 4_000;
    private static final int ONE_LINE = 48;

    private final StringBuilder out = new StringBuilder();

    private Pretty() {}

    public static String of(@Nullable Object value) {
        Pretty pretty = new Pretty();
        pretty.write(value, "\n");
        return Show.cut(pretty.out.toString(), LONGEST);
    }

    private void write(@Nullable Object value, String margin) {
        if (value instanceof Map<?, ?> map) {
            writeAll(map.entrySet(), '{', '}', margin);
        } else if (value instanceof Collection<?> items) {
            writeAll(items, '[', ']', margin);
        } else if (value instanceof Map.Entry<?, ?> member) {
            write(member.getKey(), margin);
            out.append(": ");
            write(member.getValue(), margin);
        } else {
            out.append(Json.write(value instanceof String text ? Show.cut(text, LONGEST) : value));
        }
    }

    private void writeAll(Collection<?> parts, char open, char close, String margin) {
        int start = out.length();
        String inner = margin + "  ";
        out.append(open);
        for (Object part : parts) {
            if (out.length() > LONGEST) {
                return;
            }
            out.append(out.length() > start + 1 ? "," : "").append(inner);
            write(part, inner);
        }
        // JSON has no line break inside a string, so these are all ours.
        String line = out.substring(start).replace("," + inner, ", ").replace(inner, "") + close;
        if (line.length() <= ONE_LINE && !line.contains("\n")) {
            out.replace(start, out.length(), line);
        } else {
            out.append(margin).append(close);
        }
    }
}
