package dev.lockstep.core.expressions;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.TooLarge;
import dev.lockstep.core.values.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Regular expressions in RE2's syntax, which match in linear time whatever the pattern. */
final class Patterns {
    private static final int LONGEST = 1000;
    private static final int LARGEST_PROGRAM = 10_000;
    private static final int CACHED = 256;
    private static final int COMPILE_COST_PER_INSTRUCTION = 4;
    private static final Map<String, Pattern> CACHE = new ConcurrentHashMap<>();

    /** A repeat with its larger count, an escape, flags, a class, or any one character. */
    private static final Pattern TOKEN =
            Pattern.compile("(?s)\\{(?:\\d+,)?(\\d{1,4}),?\\}|\\\\Q.*?\\\\E|\\\\x\\{\\w*\\}|\\\\."
                    + "|\\(\\?[-a-zA-Z]*\\)|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]|.");

    private Patterns() {}

    static boolean find(Evaluation in, String pattern, String text) {
        Pattern compiled = CACHE.get(pattern);
        if (compiled == null) {
            compiled = compile(pattern);
            if (CACHE.size() >= CACHED) {
                CACHE.clear();
            }
            CACHE.put(pattern, compiled);
        }
        // The price is the same whether it was cached or not, so that a run's outcome never depends on earlier ones.
        in.spendBytes(compiled.programSize() * ((long) text.length() + COMPILE_COST_PER_INSTRUCTION));
        return compiled.matcher(text).find();
    }

    private static Pattern compile(String pattern) {
        if (pattern.length() > LONGEST || isHugeOnceExpanded(pattern)) {
            throw new TooLarge("The pattern is past the limit of " + LONGEST + " characters, or of " + LARGEST_PROGRAM
                    + " once its repeats are written out.");
        }
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new BadValue(Values.quote(pattern) + " is not an RE2 pattern: " + e.getDescription() + ".", e);
        }
    }

    /** RE2/J writes each {@code {n}} out with no limit, so that three nested ones would fill the heap. */
    private static boolean isHugeOnceExpanded(String pattern) {
        Deque<Long> outer = new ArrayDeque<>();
        long group = 0;
        long last = 0;
        for (var token = TOKEN.matcher(pattern); token.find() && group <= LARGEST_PROGRAM; ) {
            String text = token.group();
            String count = token.group(1);
            if (text.equals("(")) {
                outer.push(group);
                group = 0;
            } else if (text.equals(")") && !outer.isEmpty()) {
                last = group + 1;
                group = outer.pop() + last;
            } else if (count != null) {
                long repeated = last * Math.max(1, Long.parseLong(count));
                group += repeated - last;
                last = repeated;
            } else {
                // A repeat that follows flags or an empty quote applies to what stands before them.
                last = text.equals("\\Q\\E") || text.startsWith("(?") ? last : 1;
                group++;
            }
        }
        return group > LARGEST_PROGRAM;
    }
}
