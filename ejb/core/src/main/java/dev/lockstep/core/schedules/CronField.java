package dev.lockstep.core.schedules;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One field of a cron expression, and how to read it. */
final class CronField {
    static final CronField SECOND = new CronField("second", 0, 59, "");
    static final CronField MINUTE = new CronField("minute", 0, 59, "");
    static final CronField HOUR = new CronField("hour", 0, 23, "");
    static final CronField DAY = new CronField("day of the month", 1, 31, "");
    static final CronField MONTH = new CronField("month", 1, 12, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC");
    static final CronField WEEKDAY = new CronField("day of the week", 0, 7, "SUN MON TUE WED THU FRI SAT");

    /** In {@link #DAY}, the bit that stands for {@code L}, the month's last day. */
    static final int LAST_DAY = 0;

    private static final Pattern TERM = Pattern.compile("(?:([*?])|(\\w{1,9})(?:-(\\w{1,9}))?)(?:/(\\d{1,9}))?");

    private final String label;
    private final int least;
    private final int most;
    private final List<String> names;

    private CronField(String label, int least, int most, String names) {
        this.label = label;
        this.least = least;
        this.most = most;
        this.names = names.isEmpty() ? List.of() : List.of(names.split(" ", -1));
    }

    /** The values that the field's text allows. */
    BitSet parse(String text) {
        BitSet allowed = new BitSet();
        for (String term : text.toUpperCase(Locale.ROOT).split(",", -1)) {
            if (this == DAY && term.equals("L")) {
                allowed.set(LAST_DAY);
            } else {
                add(term, allowed);
            }
        }
        if (this == WEEKDAY && allowed.get(7)) {
            allowed.set(0);
        }
        return allowed;
    }

    private void add(String text, BitSet allowed) {
        Matcher term = TERM.matcher(text);
        if (!term.matches()) {
            throw wrong(text);
        }
        boolean any = term.group(1) != null;
        boolean stepped = term.group(4) != null;
        int from = any ? least : value(term.group(2));
        int to = term.group(3) != null ? value(term.group(3)) : any || stepped ? most : from;
        if (this == WEEKDAY && to == 0 && from > 0) {
            to = 7;
        }
        int step = stepped ? Integer.parseInt(term.group(4)) : 1;
        if (to < from) {
            throw new BadValue("The range " + Values.quote(text) + " for the " + label
                    + " runs backwards. Write it as two ranges, with a comma between them.");
        }
        if (step < 1 || step > most - least + 1) {
            throw new BadValue("The step in " + Values.quote(text) + " must be from 1 to " + (most - least + 1)
                    + ", because it counts within the field for the " + label + ".");
        }
        for (int value = from; value <= to; value += step) {
            allowed.set(value);
        }
    }

    private int value(String text) {
        int named = names.indexOf(text);
        if (named >= 0) {
            return least + named;
        }
        int value = text.chars().allMatch(Character::isDigit) ? Integer.parseInt(text) : -1;
        if (value < least || value > most) {
            throw wrong(text);
        }
        return value;
    }

    private BadValue wrong(String text) {
        String named = names.isEmpty() ? "" : " or " + names.get(0) + " to " + names.get(names.size() - 1);
        return new BadValue(Values.quote(text) + " cannot be the " + label + " of a cron expression. Use " + least
                + " to " + most + named + ", '*', a range 'a-b', a step '*/n' or a list 'a,b'.");
    }
}
