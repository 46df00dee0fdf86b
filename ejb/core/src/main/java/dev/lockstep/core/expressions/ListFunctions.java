package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions on lists and maps, with CEL's list and set extensions. */
final class ListFunctions {
    private static final int FINGERPRINT_COST = 20;

    private ListFunctions() {}

    static void addTo(Library library) {
        library.add("size", "size(x)", 1, 1, ListFunctions::size);
        library.add("lists.range", "lists.range(count)", 1, 1, ListFunctions::range);
        library.add("slice", "list.slice(from, to)", 3, 3, ListFunctions::slice);
        library.add(
                "first",
                "list.first()",
                1,
                1,
                a -> a.list(0).isEmpty() ? null : a.list(0).get(0));
        library.add(
                "last",
                "list.last()",
                1,
                1,
                a -> a.list(0).isEmpty() ? null : a.list(0).get(a.list(0).size() - 1));
        library.add("flatten", "list.flatten(depth)", 1, 2, a -> {
            Items flat = new Items(a.in);
            flatten(a.in, a.list(0), a.has(1) ? a.between(1, 0, Integer.MAX_VALUE) : 1, flat);
            return flat.toList();
        });
        library.add("distinct", "list.distinct()", 1, 1, ListFunctions::distinct);
        library.add("reverse", "list.reverse()", 1, 1, ListFunctions::reverse);
        library.add("sort", "list.sort()", 1, 1, a -> {
            @Nullable Object[] items = a.list(0).toArray();
            Arrays.sort(items, (x, y) -> Comparison.order(a.in, x, y));
            return a.in.list(items);
        });
        library.add("sum", "list.sum()", 1, 1, ListFunctions::sum);
        library.add("keys", "map.keys()", 1, 1, a -> a.in.list(a.map(0).keySet().toArray()));
        library.add(
                "values", "map.values()", 1, 1, a -> a.in.list(a.map(0).values().toArray()));
        library.add(
                "sets.contains",
                "sets.contains(list, part)",
                2,
                2,
                a -> set(a, 0).containsAll(set(a, 1)));
        library.add(
                "sets.equivalent", "sets.equivalent(a, b)", 2, 2, a -> set(a, 0).equals(set(a, 1)));
        library.add("sets.intersects", "sets.intersects(a, b)", 2, 2, a -> !Collections.disjoint(set(a, 0), set(a, 1)));
    }

    private static long size(Arguments a) {
        if (a.get(0) instanceof List<?> list) {
            return list.size();
        }
        if (a.get(0) instanceof Map<?, ?> map) {
            return map.size();
        }
        if (a.get(0) instanceof String text) {
            a.in.spendBytes(text.length());
            return text.codePointCount(0, text.length());
        }
        throw a.wrong(0, "a list, a map or a string");
    }

    private static List<@Nullable Object> range(Arguments a) {
        long count = a.integer(0);
        if (count < 0) {
            throw a.wrong(0, "a count that is not negative");
        }
        Values.checkSize(Math.min(count, Integer.MAX_VALUE) * Long.BYTES);
        a.in.spend(count * (Evaluation.OBJECT - 1));
        return a.in.list(LongStream.range(0, count).boxed().toArray());
    }

    private static List<@Nullable Object> slice(Arguments a) {
        List<@Nullable Object> list = a.list(0);
        int from = a.between(1, 0, list.size());
        return a.in.list(list.subList(from, a.between(2, from, list.size())).toArray());
    }

    private static void flatten(Evaluation in, List<?> list, int depth, Items flat) {
        in.spend(list.size());
        for (Object item : list) {
            if (depth > 0 && item instanceof List<?> inner) {
                flatten(in, inner, depth - 1, flat);
            } else {
                flat.add(item);
            }
        }
    }

    private static List<@Nullable Object> distinct(Arguments a) {
        Set<Object> seen = new HashSet<>();
        return a.in.list(a.list(0).stream()
                .filter(item -> seen.add(identity(a.in, item)))
                .toArray());
    }

    private static Set<Object> set(Arguments a, int position) {
        return a.list(position).stream().map(item -> identity(a.in, item)).collect(Collectors.toSet());
    }

    /** An object that Java finds equal exactly when the language finds the values equal. */
    private static Object identity(Evaluation in, @Nullable Object value) {
        in.spend(Evaluation.OBJECT);
        in.spendBytes(Values.size(value));
        Object plain = value instanceof String ? value : Numbers.exactInt(value);
        if (plain != null) {
            return plain;
        }
        in.spend(FINGERPRINT_COST);
        return ByteBuffer.wrap(Values.fingerprint(value));
    }

    private static Object reverse(Arguments a) {
        if (a.get(0) instanceof String) {
            return new StringBuilder(a.string(0)).reverse().toString();
        }
        @Nullable Object[] items = a.list(0).toArray();
        Collections.reverse(Arrays.asList(items));
        return a.in.list(items);
    }

    private static Object sum(Arguments a) {
        List<@Nullable Object> items = a.list(0);
        a.in.spend(items.size());
        Object sum = !items.isEmpty() && items.get(0) instanceof Duration ? Duration.ZERO : Long.valueOf(0);
        for (Object item : items) {
            sum = Arithmetic.add(a.in, sum, item);
        }
        return sum;
    }
}
