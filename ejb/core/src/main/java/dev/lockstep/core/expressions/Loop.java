package dev.lockstep.core.expressions;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A macro's walk over a list or a map. One variable takes each item or key; a pair takes index and item, or key and
 * value.
 */
final class Loop {
    private final String macro;
    private final String conditionRole;
    private final Node range;
    private final int slot;
    private final boolean paired;

    Loop(String macro, Node range, int slot, boolean paired) {
        this.macro = macro;
        this.conditionRole = "The condition of '" + macro + "'";
        this.range = range;
        this.slot = slot;
        this.paired = paired;
    }

    /** {@code exists} when true decides it, {@code all} when false does. Errors count as in {@link Logic}. */
    boolean quantify(Evaluation in, Node condition, boolean decisive) {
        BadValue failure = null;
        for (Cursor cursor = new Cursor(in); cursor.advance(); ) {
            try {
                if (Logic.holds(in, condition, conditionRole) == decisive) {
                    return decisive;
                }
            } catch (BadValue e) {
                BadValue error = Logic.setAside(in, e);
                failure = failure == null ? error : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return !decisive;
    }

    List<@Nullable Object> collect(Evaluation in, Node filter, Node result) {
        Items items = new Items(in);
        for (Cursor cursor = new Cursor(in); cursor.advance(); ) {
            if (Logic.holds(in, filter, conditionRole)) {
                items.add(result.evaluate(in));
            }
        }
        return items.toList();
    }

    Map<String, @Nullable Object> collectMembers(Evaluation in, Node filter, Node result) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Cursor cursor = new Cursor(in); cursor.advance(); ) {
            if (Logic.holds(in, filter, conditionRole)) {
                members.put(Access.key(in, in.locals[slot]), result.evaluate(in));
            }
        }
        return in.map(members);
    }

    List<@Nullable Object> sort(Evaluation in, Node key) {
        record Keyed(@Nullable Object item, @Nullable Object key) {}
        List<Keyed> keyed = new ArrayList<>();
        for (Cursor cursor = new Cursor(in); cursor.advance(); ) {
            in.spend(Evaluation.OBJECT);
            keyed.add(new Keyed(in.locals[slot], key.evaluate(in)));
        }
        keyed.sort((a, b) -> Comparison.order(in, a.key, b.key));
        return in.list(keyed.stream().map(Keyed::item).toArray());
    }

    private final class Cursor {
        private final Evaluation in;
        private final Iterator<?> rest;
        private final boolean overMap;
        private long index;

        Cursor(Evaluation in) {
            this.in = in;
            Object source = range.evaluate(in);
            this.overMap = source instanceof Map<?, ?>;
            if (source instanceof Map<?, ?> map) {
                this.rest = map.entrySet().iterator();
            } else if (source instanceof List<?> list) {
                this.rest = list.iterator();
            } else {
                throw new BadValue("'" + macro + "' needs a list or a map, but got " + Values.describe(source) + ".");
            }
        }

        /** Sets the variables to the next item, if there is one. */
        boolean advance() {
            in.spend(1);
            if (!rest.hasNext()) {
                return false;
            }
            Object next = rest.next();
            if (overMap && next instanceof Map.Entry<?, ?> member) {
                in.locals[slot] = member.getKey();
                next = member.getValue();
            } else {
                in.locals[slot] = paired ? Long.valueOf(index++) : next;
            }
            if (paired) {
                in.locals[slot + 1] = next;
            }
            return true;
        }
    }
}
